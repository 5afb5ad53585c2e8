const SMALL_WORDS = "the of a in and to my on for you no me".split(" ");
const COMMON_WORDS = `love night man last day life time world dark house story girl dead black blue
  king star city war home heart little lost fire dream summer river road secret moon blood light
  great wild red song rain winter shadow return island golden silent ghost water stone`.split(
  /\s+/,
);
const ONSETS = "b br c ch cl d dr f fl g gr h j k l m n p pr r s sh st t th tr v w z".split(" ");
const VOWELS = "a a e e i i o o u ai ea ou".split(" ");
const CODAS = ",,,,n,r,l,s,t,m,nd,ck,ng".split(",");

export const times = <Item>(count: number, make: (at: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));

/** The same seed gives the same numbers and titles. */
export class Random {
  #state: number;
  readonly #vocabulary: string[];
  readonly #given = new Set<string>();

  constructor(seed: number) {
    this.#state = seed;
    const syllable = () => this.pick(ONSETS) + this.pick(VOWELS) + this.pick(CODAS);
    const coin = () => times(this.pick([1, 2, 2, 2, 3]), syllable).join("");
    this.#vocabulary = [...COMMON_WORDS, ...times(40_000, coin)];
  }

  fraction(): number {
    this.#state = (this.#state * 48271) % 2147483647;
    return this.#state / 2147483647;
  }

  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  pick<Item>(list: readonly Item[]): Item {
    return list[this.below(list.length)] as Item;
  }

  /** Zipf's law: a word's frequency falls with its rank. */
  word(): string {
    const rank = Math.floor(10 * (this.#vocabulary.length / 10) ** this.fraction()) - 10;
    return this.#vocabulary[rank] ?? "";
  }

  /** One to six words, and never the same twice. */
  title(): string {
    const length = this.pick([1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
    const isSmall = (at: number) => at < length - 1 && this.fraction() < 0.3;
    const words = times(length, (at) => (isSmall(at) ? this.pick(SMALL_WORDS) : this.word()));
    const title = words.join(" ");
    if (this.#given.has(title)) return this.title();
    this.#given.add(title);
    return title;
  }

  /** A title that no rule for file names takes for anything else. */
  name(): string {
    return `${this.title()} ${this.pick(COMMON_WORDS)}`.replace(/\b\w/g, (c) => c.toUpperCase());
  }
}
