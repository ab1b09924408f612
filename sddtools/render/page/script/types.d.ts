// What the Python modules write. Taxa, characters and states are positions from 0.

type Whole = Uint8Array | Uint16Array | Uint32Array;
type Verdict = "fits" | "close" | "conflicts" | "no data";

/** Chances by row and state. Row 0 is unknown and row 1 inapplicable. */
interface Table {
  width: number;
  /** Each taxon's row. */
  which: Whole;
  /** By row: the chance of any state that has no entry. */
  base: Float32Array | Float64Array;
  /** By row: where its entries begin in the three arrays below. */
  starts: Whole;
  states: Whole;
  chances: Float32Array | Float64Array;
  flags: Whole;
}

interface Curves {
  scored: Whole;
  /** For each of `scored`, where its bells begin. */
  starts: Whole;
  weight: Float64Array;
  location: Float64Array;
  scale: Float64Array;
  /** For each of `scored`: whether its one bell may follow the specimen's size, and by how much it then narrows. */
  grows: Whole;
  narrowing: Float64Array;
  isCount: boolean;
  /** By row of the table: the ranges that its cell allows. */
  allowed: [number, number][][];
  floor: number;
  error: number;
  relativeError: number;
  assumptions: string[];
}

interface Column {
  table: Table;
  /** By row. */
  unscored: Whole;
  /** By taxon: whether some of its specimens lack the part. */
  partly: Whole;
  /** By taxon, for separating taxa: whether it could give any answer, and whether it can lack the part. */
  unanswered: Whole;
  lacks: Whole;
  lacking: { unknown: number; scored: number; partly: number; inapplicable: number };
  curves: Curves | null;
  advice: { weight: number; bins: Table | null } | null;
}

interface Joint {
  characters: number[];
  means: Float64Array;
  covariances: Float64Array;
  degrees: number;
  logHeights: number[];
  share: number;
  hasData: Whole;
}

interface Model {
  logPrior: Float64Array;
  /** A text character's is null, and is never looked up. */
  columns: Column[];
  gates: { controllers: [number, number[]][]; dependents: number[] }[];
  joint: Joint | null;
  /** Each ratio, its two parts, and the factor that brings them to one unit. */
  ratios: [number, number, number, number][];
  sizes: { models: [number, number][]; independent: number; degrees: number; logHeights: number[] };
  typical: Record<"least" | "degrees" | "telling" | "correlation" | "jointStrictness" | "mostly", number>;
  tie: number;
  equalWorth: number;
  mostValues: number;
  tempering: number;
  unscoredDiscount: number;
  matchingSds: number;
  conflictingSds: number;
  leastDensity: number;
  leastGain: number;
  largest: number;
  listedFlag: number;
  matchFlag: number;
  decibels: number;
  equivocalDb: number;
  strengths: [number, string][];
  against: string;
  tooManyConflicts: Whole;
}

interface Picture {
  caption: string;
  link?: string;
  number?: number;
}

interface Illustrated {
  notesHtml: string;
  pictures: Picture[];
}

interface Named {
  name: string;
  nameHtml: string;
}

interface Term extends Named, Illustrated {
  id: string;
}

interface Character extends Term {
  states: (Term & { brief: string })[];
  unit: string;
  isSigned: boolean;
  /** Its number, if another character has the same label. */
  tag: string;
}

interface Taxon extends Named {
  vernaculars: string[];
  synonyms: string[];
}

interface PrintedKey {
  html: string;
  /** One for each printed row. A couplet's question has no lead. */
  rows: { couplet: number; lead: { goto: number | null; names: [string, number | null][]; pictures: Picture[] } | null }[];
}

interface Account extends Illustrated {
  descriptionHtml: string;
}

interface Content {
  /** Null where the page has a printed key only. */
  model: Model;
  characters: Character[];
  groups: { name: string; characters: number[] }[];
  /** Those that are ranked, then the names that only a stored key ends in. */
  taxa: Taxon[];
  taxaInAPack: number;
  /** For each unit, the spellings that may be typed and their sizes in it. */
  units: [string, [string, number][]][];
  /** Their titles. A built key has none. */
  keys: string[];
  about: Illustrated & { credits: [string, string][] };
  words: Record<string, string>;
}

// What the script makes.

interface Answer {
  character: number;
  states: number[];
  lacking: boolean;
  measured?: Measured;
}

interface Measured {
  typed: string;
  typedError: string;
  value: number;
  /** Half a width; 0 if the character's own applies. */
  error: number;
}

interface Ranking {
  answers: Answer[];
  /** The answers, and the ratios that follow from them. */
  seen: Answer[];
  logs: Float64Array;
  evidence: Float64Array;
  /** Taxa, best first. */
  order: number[];
  equivocal: boolean;
  fitsNothing: boolean;
  doubtful: number[];
  outside: number[];
  typicality: number | null;
  /** The taxa that share first place, if several do. */
  tied: number[];
}

interface Advice {
  character: number;
  bits: number;
  worth: number;
}
