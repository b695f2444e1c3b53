/** Gives the root's manifest with the workspaces that the package bundles, and the packages that those need. */
export function deriveRootManifest({ manifest, workspaces }) {
  const dependencies = {};
  for (const workspace of workspaces.filter(({ shipped }) => shipped)) {
    for (const [name, range] of Object.entries(workspace.manifest.externalDependencies ?? {})) {
      if ((dependencies[name] ??= range) !== range)
        throw new Error(
          `${workspace.folder} wants ${name} ${range}, and another workspace wants ${dependencies[name]}.`,
        );
    }
  }
  return {
    ...manifest,
    bundleDependencies: workspaces
      .flatMap((workspace) => (workspace.bundled ? workspace.manifest.name : []))
      .sort(),
    dependencies: Object.fromEntries(
      Object.entries(dependencies).sort(([a], [b]) => a.localeCompare(b, 'en')),
    ),
  };
}
