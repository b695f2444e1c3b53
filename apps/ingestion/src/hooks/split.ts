/** The same pieces as `String.split` gives, each cut only when it is asked for. A body can have millions. */
export function* split(text: string, separator: string): Generator<string, undefined> {
  let start = 0;
  for (let end; (end = text.indexOf(separator, start)) >= 0; start = end + separator.length)
    yield text.slice(start, end);
  yield text.slice(start);
}
