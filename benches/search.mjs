// The catalogue and the queries of benches/search. Both are the same in every run.
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";

const QUERIES = Number(process.env.QUERIES ?? 500);
const SMALL_WORDS = "the of a in and to my on for you no me".split(" ");
const COMMON_WORDS = `love night man last day life time world dark house story girl dead black blue
  king star city war home heart little lost fire dream summer river road secret moon blood light
  great wild red song rain winter shadow return island golden silent ghost water stone`.split(/\s+/);
const ONSETS = "b br c ch cl d dr f fl g gr h j k l m n p pr r s sh st t th tr v w z".split(" ");
const VOWELS = "a a e e i i o o u ai ea ou".split(" ");
const CODAS = ",,,,n,r,l,s,t,m,nd,ck,ng".split(",");

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}
const below = (count) => Math.floor(random() * count);
const pick = (list) => list[below(list.length)];
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

function makeTitles(count) {
  const coin = () => times(pick([1, 2, 2, 2, 3]), () => pick(ONSETS) + pick(VOWELS) + pick(CODAS)).join("");
  const vocabulary = [...COMMON_WORDS, ...times(40000, coin)];
  // Zipf's law: a word's frequency falls with its rank.
  const word = () => vocabulary[Math.floor(10 * (vocabulary.length / 10) ** random()) - 10];
  const titles = new Set();
  while (titles.size < count) {
    const length = pick([1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
    titles.add(times(length, (at) => (at < length - 1 && random() < 0.3 ? pick(SMALL_WORDS) : word())).join(" "));
  }
  return [...titles];
}

function catalogue(count) {
  const titles = makeTitles(count);
  writeFileSync("titles.json", JSON.stringify(titles));
  const rows = titles.map(
    (title, at) => `(x'${(at + 1).toString(16).padStart(32, "0")}', '${title}')`,
  );
  console.log(`CREATE TEMP TABLE titles (id, name); INSERT INTO titles VALUES ${rows.join(",\n")};
    INSERT INTO items (id, library_id, kind, name, sort_name, folded_name, year, group_number, number, provider_ids, available, added_at)
    SELECT id, (SELECT id FROM libraries), 'movie', name, name, name, 2000, 0, 0, '{}', TRUE, 0 FROM titles;`);
}

// A character is dropped, added, replaced, or swapped with the next: anywhere, spaces included.
function withTypo(title) {
  const [at, letter] = [below(title.length), pick([..."abcdefghijklmnopqrstuvwxyz"])];
  const [before, here, next, rest] = [title.slice(0, at), title[at], title[at + 1] ?? "", title.slice(at + 2)];
  const typed = before + pick([next, letter + here + next, letter + next, next + here]) + rest;
  return typed === title ? withTypo(title) : typed;
}

function searcher(url, token) {
  const agent = new http.Agent({ keepAlive: true });
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const query = "query ($term: String!) { search(term: $term) { ... on Movie { id name releaseYear } } }";
  return (term) =>
    new Promise((resolve, reject) => {
      const request = http.request(`${url}/api/graphql`, { method: "POST", agent, headers }, async (response) => {
        const reply = JSON.parse(Buffer.concat(await response.toArray()));
        reply.errors ? reject(new Error(reply.errors[0].message)) : resolve(reply.data.search);
      });
      request.on("error", reject).end(JSON.stringify({ query, variables: { term } }));
    });
}

function timing(milliseconds) {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.floor(sorted.length * share)].toFixed(1).padStart(5);
  return `p50 ${at(0.5)} ms, p95 ${at(0.95)} ms`;
}

async function measure(url, token) {
  const [search, titles] = [searcher(url, token), JSON.parse(readFileSync("titles.json"))];
  const kinds = {
    "Whole title": (title) => title,
    "One typo": withTypo,
    "Words reversed": (title) => title.split(" ").reverse().join(" "),
    "While typing": (title) => title.slice(0, 1 + below(title.length)),
  };
  for (const title of titles.slice(0, 50)) await search(withTypo(title));
  const all = [];
  for (const [kind, type] of Object.entries(kinds)) {
    const milliseconds = [];
    let firsts = 0;
    for (const title of times(QUERIES, () => pick(titles))) {
      const [term, started] = [type(title), performance.now()];
      const results = await search(term);
      milliseconds.push(performance.now() - started);
      if (results[0]?.name === title) firsts++;
    }
    all.push(...milliseconds);
    console.log(`  ${kind.padEnd(15)} ${timing(milliseconds)}, wanted title first ${((100 * firsts) / QUERIES).toFixed(1)}%`);
  }
  console.log(`  ${"All".padEnd(15)} ${timing(all)}`);
}

const [command, ...rest] = process.argv.slice(2);
if (command === "catalogue") catalogue(Number(rest[0]));
else await measure(...rest);
