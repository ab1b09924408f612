// What tables.py and terms.py write. Taxa, characters and states are positions from 0.

type Whole = Uint8Array | Uint16Array | Uint32Array;
type Verdict = "fits" | "conflicts" | "no data";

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
}

interface Model {
  logPrior: Float64Array;
  /** A text character's is null, and is never looked up. */
  columns: Column[];
  gates: { controllers: [number, number[]][]; dependents: number[] }[];
  joint: Joint | null;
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
  sentences: Record<"fitsNothing" | "equivocal" | "supported" | "doubtful", string>;
}

interface Illustrated {
  notesHtml: string;
  pictures: { caption: string; link?: string; number?: number }[];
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
  conversions: [string, number][];
}

interface Account extends Illustrated {
  descriptionHtml: string;
}

interface Content {
  /** Null where the page has a printed key only. */
  model: Model;
  characters: Character[];
  groups: { name: string; characters: number[] }[];
  taxa: Named[];
  taxaInAPack: number;
  hasKey: boolean;
  about: Illustrated;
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
  value: number;
  /** Half a width; 0 if the character's own applies. */
  error: number;
}

interface Ranking {
  answers: Answer[];
  logs: Float64Array;
  evidence: Float64Array;
  /** Taxa, best first. */
  order: number[];
  equivocal: boolean;
  fitsNothing: boolean;
  doubtful: number[];
}

interface Advice {
  character: number;
  bits: number;
  worth: number;
}
