// What page.c puts in the page, and the part of Chart.js that the scripts use. For the type checker only.

interface Interval { estimate: number; low: number | null; high: number | null }
interface Percentiles { median: number; p95: number; p99: number }
interface Flip { mean: number; max: number }
interface Cost { added_gpu_ms: Interval; added_cpu_ms: Interval; steady_gpu_ms: Interval }

interface Case extends Cost {
  feature: string; technique: string; control: boolean; summary: string; omits: string | null;
  gpu_ms: Percentiles; cpu_ms: Percentiles;
  draws: number; triangles: number; pixels: number | null; attachment_bytes: number; memory_bytes: number;
  over_budget: number; pass_ms: Record<string, number> | null; flip: Flip | null;
  states: Record<string, Cost>; pose_gpu_ms: number[];
}

interface Contrast { added_ratio: Interval | null; inverse_added_ratio: Interval | null; verdict: string }
interface Comparison extends Contrast {
  feature: string; a: string; b: string; sentence: string; states: Record<string, Contrast>;
}

interface Measurement {
  winners: { feature: string; technique: string | null; sentence: string }[];
  cases: Case[];
  comparisons: Comparison[];
  measuring: { sentence: string; budget_ms: number; pose_frames: number[]; outliers: number | null; drift: Interval | null };
}

interface Sweep { key: string; sentences: string[]; points: (Measurement & { value: string })[] }

interface Gallery {
  feature: string; state: string; time_s: number;
  images: { technique: string; path: string }[];
  diffs: { a: string; b: string; flip: Flip; path: string }[];
}

interface Golden { name: string; status: string; message: string; passed: boolean }

interface Results extends Measurement {
  build: string; started: string; partial: boolean; notes: string[];
  device: { software: boolean };
  settings: { scene: string; hz: number; supersampling: number; reference_msaa: number };
  sweep?: Sweep;
  pictures: Gallery[];
  goldens: Golden[];
}

interface PageData {
  results: Results;
  setup: string;
  state_titles: Record<string, string>;
  stretches: { state: string; from_s: number; to_s: number }[];
  images: Record<string, string>;
}

interface Scale { getPixelForValue(value: number): number }

declare class Chart {
  constructor(canvas: HTMLCanvasElement, configuration: object);
  static defaults: { color: string; borderColor: string; font: { family: string } };
  static getChart(canvas: HTMLCanvasElement): Chart | undefined;
  ctx: CanvasRenderingContext2D;
  chartArea: { left: number; right: number; top: number; bottom: number };
  scales: { x: Scale; y: Scale };
  isDatasetVisible(index: number): boolean;
  destroy(): void;
}
