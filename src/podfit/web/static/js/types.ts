// Types of the messages exchanged with Python. See ../../bridge for the Python side.

export interface Attachment {
  id: number;
  name: string;
  blob: Blob;
}
export interface EditorState {
  text: string;
  files: Attachment[];
}
export type EditorTitle = "Cluster" | "Pod" | "Options";
export interface OpenedFile {
  text: string | null;
  box: EditorTitle | null;
  only_there: boolean;
  adds: boolean;
}
export interface InputMove {
  to: EditorTitle;
  swap: boolean;
}
export interface Inputs {
  cluster: EditorState;
  pod: EditorState;
  options: EditorState;
  complete: boolean;
  version?: string;
}
export interface Query {
  inputs: Inputs;
  asks: string;
  namespace?: string;
  subject?: string;
  by?: string;
  install?: boolean;
  add?: number;
  like?: string;
  roll?: string;
  surge?: number;
  as_type?: string;
  shrink?: string;
  drain?: string;
  lose?: string;
  survive?: string;
  allow_degraded?: boolean;
}
type NodeChoiceKind =
  "pools" | "zones" | "labels" | "nodes" | "hosts" | "types" | "keys" | "host_key";
export type Choices = Partial<
  Record<NodeChoiceKind | "namespaces" | "subjects", [value: string, text: string][]>
>;
export interface ViewSelection {
  pod?: number;
  node?: string;
  everything?: boolean;
  stage?: number;
}

export type Verdict = "fits" | "may-fit" | "preempts" | "pending" | "gated" | "invalid";
export type Severity = "error" | "warning" | "note";
export type Tone = "good" | "bad" | "unsure" | "plain";
export type Cell = "passes" | "refuses" | "hidden";

export interface ReasonLine {
  plugin: string;
  text: string;
  background: string;
  hidden: boolean;
}
export interface NodeScore {
  node: string;
  score: number;
  scores: Record<string, number>;
}
export interface GridRow {
  nodes: string[];
  count: number;
  state: "wins" | "fits" | "may-win" | "may-fit" | "preempts" | "refuses";
  cells: Cell[];
  refusals: ReasonLine[];
  fit: NodeScore | null;
  variants: number;
  place: string;
}
export interface PoolRow {
  name: string;
  tone: Tone;
  lines: string[];
  notes: string[];
}
export interface Grid {
  pools: PoolRow[];
  rules: string[];
  rows: GridRow[];
  left_out: number;
  others: string;
  grouped: boolean;
  domain: string;
}
export interface Fix {
  summary: string;
  is_harmful: boolean;
  risk: "safe" | "weakens" | "cluster" | "disruptive";
  risk_words: string;
  remarks: string[];
  diff: string[];
  cluster_diff: string[];
  commands: string[];
  can_apply: boolean;
}
export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  file: string | null;
  line: number | null;
  help: string;
}
export interface Unchecked {
  sentence: string;
  how: string;
  decisive: boolean;
  box: EditorTitle;
}
export interface SchedulingEvent {
  summary: string;
  notes: string[];
  origin: string;
  reasons: { count: number | null; text: string; meaning: string }[];
  conclusions: [heading: string, sentences: string[]][];
  preemption: string | null;
  next_steps: { why: string; command: string }[];
}

export interface Overview {
  headline: string;
  shared: string[];
  columns: string[];
  rows: {
    index: number;
    tone: Tone;
    workload: string;
    waiting: string;
    since: string;
    cause: string;
    fix: string;
    findings: Severity[];
  }[];
}
export interface ExplainView {
  kind: "explain";
  overview: Overview | null;
  placement: [heading: string, sentences: string[]][];
  tone: Tone;
  pods: { index: number; name: string; verdict: Verdict; alike: number; findings: Severity[] }[];
  index: number;
  verdict: Verdict;
  headline: string;
  notes: string[];
  headings: Record<"preferences" | "steps" | "hints" | "fixes" | "non_fixes" | "event", string>;
  grid: Grid;
  preferences: { text: string; met: boolean; weight: number | null }[];
  fixes: Fix[];
  non_fixes: { summary: string; why: string }[];
  hold: { next_steps: { why: string; command: string }[] } | null;
  hints: { text: string; command: string }[];
  cut_short: string | null;
  findings: Finding[];
  unchecked: Unchecked[];
  event: string | null;
  cross_check: { agrees: boolean; message: string } | null;
  other_event: string | null;
  events: SchedulingEvent[];
}
export interface LintView {
  kind: "lint";
  headline: string;
  findings: Finding[];
  unchecked: Unchecked[];
  events: SchedulingEvent[];
}
export interface EventsView {
  kind: "events";
  events: SchedulingEvent[];
}
export interface IdleView {
  kind: "idle";
  headline: string;
  nodes: string;
  unchecked: Unchecked[];
}
export interface PodOutcome {
  who: string;
  fate: string;
  fine: boolean;
  what: string;
  pods: string;
}
export interface WorkloadPlan {
  hints: ExplainView["hints"];
  name: string;
  placed: string;
  tone: Tone;
  title: string;
  has_details: boolean;
  zones: [string, number][];
  nodes: string;
  rollout: "completes" | "deadlocks" | null;
  headroom: string;
  stopped_by: string | null;
  nodes_needed: string | null;
  strategy: string;
  steps: string[];
  remarks: string[];
  grid: Grid | null;
  notes: string[];
  fixes: Fix[];
  findings: Finding[];
}
export interface ResourceBar {
  resource: string;
  requested: number | null;
  daemon_sets: number;
  arrived: number;
  percent: string;
  amounts: string;
}
export interface NodeTile {
  name: string;
  change: "added" | "removed" | null;
  closed: boolean;
  stuck: boolean;
  bars: ResourceBar[];
  notes: string[];
  taints: string;
}
export interface NodeGroup {
  title: string;
  summary: string;
  tiles: NodeTile[];
}
export interface NodeMap {
  cards: boolean;
  bands: [title: string, blocks: NodeGroup[]][];
  left_out: number;
}
export interface Stages {
  names: string[];
  chosen: number;
  picture: NodeMap;
  captions: string[];
}
export interface CapacityView {
  kind: "capacity";
  tone: Tone;
  headline: string;
  notes: string[];
  yardstick: string;
  /** Each table has its headings in its first row. */
  free_room: string[][];
  groups: string[][];
  requesters: string[][];
  largest: string;
  picture: NodeMap;
  pools: [name: string, room: string][];
  unchecked: Unchecked[];
}
export interface Outage {
  title: string;
  tone: Tone;
  commands: string[];
  fixes: Fix[];
  fates: PodOutcome[];
  left_out: number;
  notes: string[];
}
export interface Table {
  title: string;
  headings: string[];
  rows: [tone: Tone, cells: string[]][];
  footer: string;
}
export interface PlanView {
  kind: "plan";
  tone: Tone;
  headline: string;
  notes: string[];
  workloads: WorkloadPlan[];
  displaced: [heading: string, rows: PodOutcome[]][];
  replicas_heading: string;
  availability: Table | null;
  outages: Outage[];
  outage_remarks: string[];
  hints_heading: string;
  stages: Stages;
  unchecked: Unchecked[];
}
export interface DriftView {
  kind: "drift";
  tone: Tone;
  headline: string;
  notes: string[];
  rows: { workload: string; pods: string; breaks: string[]; stranded: string | null }[];
  left_out: number;
  unchecked: Unchecked[];
}
export interface TryView {
  kind: "try";
  tone: Tone;
  headline: string;
  notes: string[];
  options: {
    name: string;
    outcome: string;
    tone: Tone;
    why: string;
    risk: string;
    best: boolean;
  }[];
  unchecked: Unchecked[];
}
export type View = {
  version: string;
  context_warning: string;
  passed_over: string;
  pasted?: SchedulingEvent[];
} & (
  | TryView
  | { kind: "no-options" }
  | ExplainView
  | LintView
  | EventsView
  | IdleView
  | PlanView
  | CapacityView
  | DriftView
);

export interface Variant {
  name: string;
  seed: number;
}
export interface Readiness {
  topic: string;
  title: string;
  total: number;
  right: number;
  standing: string;
  ready: boolean;
}
export interface NodeView {
  name: string;
  labels: string[];
  taints: string[];
  cordoned: boolean;
  room: string[];
  pods: string[];
}
export interface Problem extends Variant {
  title: string;
  situation: string;
  nodes: NodeView[];
  others: string[];
  pod: string;
  status: string;
  event: string | null;
  goal: string;
  question: string;
  options: { letter: string; text: string }[];
  cluster_yaml: string;
  pod_yaml: string;
  complete: boolean;
}
export type ResultLabel = [text: string, tone: Tone];
export interface EvaluatedOption {
  letter: string;
  text: string;
  temptation: string;
  result: ResultLabel;
  why: string;
}
export interface Solution {
  result: ResultLabel;
  options: EvaluatedOption[];
  best: string;
  trap: string;
  terms: { term: string; meaning: string }[];
}
export interface Exam {
  seed: number;
  exercises: Variant[];
  seconds: number;
  pass_mark: number;
}
export interface Mark {
  name: string;
  title: string;
  given: string | null;
  best: string;
  correct: boolean;
  result: string;
}
export interface Grade {
  result: ResultLabel;
  marks: Mark[];
}

/** Maps each request type to its request fields and its response. */
export interface RequestTypes {
  test: [{ question: Query; focus: ViewSelection }, View];
  json: [{ question: Query }, string];
  apply: [
    { question: Query; pod: number; fix: number },
    { inputs: Inputs; note: string; pod: number },
  ];
  choices: [{ question: Query }, Choices];
  open: [{ file: Attachment }, OpenedFile];
  overview: [{ saved: string }, Readiness[]];
  next: [{ saved: string; topic: string | null; count: number; seed: number }, Variant[]];
  problem: [{ variant: Variant }, Problem];
  solution: [{ variant: Variant; given: string | null }, Solution];
  record: [{ saved: string; marks: [string, boolean][]; when: number }, string];
  load: [{ saved: string; file: Attachment }, string];
  exam: [{ seed: number }, Exam];
  grade: [{ exam: Exam; answers: (string | null)[] }, Grade];
}

export type WorkerRequest =
  | { type: "start"; files: Record<string, Blob>; lock: string }
  | { type: "request"; request: string; files: Attachment[] };
export type WorkerResponse =
  { type: "ready" } | { type: "reply"; text: string } | { type: "bug" | "dead"; message: string };

export interface Example {
  title: string;
  lesson: string;
  cluster: string;
  pod: string;
  options?: string;
  complete?: boolean;
  asks?: string;
  /** The selected value of each dropdown of the query form, by control name. */
  picks?: Record<string, string>;
}
export interface Rule {
  name: string;
  severity: Severity;
  title: string;
  explanation: string;
}
export interface Content {
  examples: Example[];
  rules: Rule[];
  engine: Record<string, number>;
}

/** Callbacks that the answer components invoke on the tester. */
export interface Actions {
  applyFix(pod: number, fix: number, summary: string): void;
  fetchView(focus: ViewSelection): Promise<View>;
  selectPod(pod: number): void;
  /** Returns a callback that selects `line`, or null if `file` is not in an editor. */
  getLineSelector(file: string | null, line: number | null): (() => void) | null;
  addFile(box: EditorTitle): void;
  loadSampleOptions(text: string): void;
  fetchJson(): Promise<string>;
}
