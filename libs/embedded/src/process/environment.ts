/** Returns only the variables that a child process needs, because Hookyard's own environment holds keys and passwords. */
export function childEnvironment(alsoPass?: RegExp): NodeJS.ProcessEnv {
  const passed = Object.entries(process.env).filter(
    ([name]) => /^(PATH|HOME|TMPDIR|TZ|LD_LIBRARY_PATH)$/.test(name) || alsoPass?.test(name),
  );
  // Java decodes file names by the locale, and loses non-ASCII letters under the default one.
  const locale = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
  return { ...Object.fromEntries(passed), LC_ALL: locale };
}
