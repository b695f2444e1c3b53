import { dirname, join } from 'node:path';
import { DepGraph } from 'dependency-graph';

/**
 * Lists the circles among files' imports, each as the files along it. Only relative imports are followed, because
 * Turborepo already refuses a circle among workspaces.
 */
export function findCircles(imports) {
  const graph = new DepGraph();
  for (const file of imports.keys()) graph.addNode(file);
  for (const [file, specifiers] of imports) {
    for (const specifier of specifiers.filter((text) => text.startsWith('.'))) {
      const stem = join(dirname(file), specifier).replace(/\.js$/, '');
      const target = ['.ts', '.tsx', '.js', '']
        .map((ending) => stem + ending)
        .find((path) => imports.has(path));
      if (target) graph.addDependency(file, target);
    }
  }
  const circles = [];
  for (;;) {
    try {
      graph.overallOrder();
      return circles;
    } catch (error) {
      if (!error.cyclePath) throw error;
      // The path may lead up to the circle from a file outside it.
      const circle = error.cyclePath.slice(error.cyclePath.indexOf(error.cyclePath.at(-1)));
      circles.push(circle);
      graph.removeDependency(circle[0], circle[1]);
    }
  }
}
