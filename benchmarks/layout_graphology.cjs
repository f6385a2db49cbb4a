// graphology's ForceAtlas2 with the settings that it infers, as in Gephi Lite, from a random start.
// Reads {size, pairs, rounds} and prints the seconds so far and the positions after each round.
const Graph = require("graphology");
const forceAtlas2 = require("graphology-layout-forceatlas2");

const { size, pairs, rounds } = JSON.parse(require("node:fs").readFileSync(process.argv[2]));
let state = 1;
const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
const random = () => (uniform() - 0.5) * Math.sqrt(size) * 30;
const graph = new Graph({ type: "undirected" });
for (let at = 0; at < size; at++) graph.addNode(at, { x: random(), y: random() });
for (const [one, other] of pairs) graph.addEdge(one, other);

const settings = forceAtlas2.inferSettings(graph);
(async () => {
  let seconds = 0;
  for (const iterations of rounds) {
    const start = performance.now();
    forceAtlas2.assign(graph, { iterations, settings });
    seconds += (performance.now() - start) / 1000;
    const line = JSON.stringify({ seconds, points: graph.mapNodes((_, { x, y }) => [x, y]) });
    await new Promise((written) => process.stdout.write(`${line}\n`, written));
  }
})();
