/** What `judge --editor` prints, as far as it is used here. */

export interface Event {
  activity?: string;
  case?: CaseResult;
  cases?: CaseFiles[];
  edit?: { file: string; line: number };
  listening?: string;
  built?: Built;
  report?: Report;
}

export interface CaseFiles {
  name: string;
  input: string;
  answer: string;
  copied_from: string | null;
}

export interface Built {
  language: string | null;
  command: string[];
}

export interface Report {
  exit_code: number;
  error?: string;
  runs: Run[];
}

export interface Run {
  verdict: string | null;
  message?: string;
  passed: number;
  total: number;
  counterexample: Counterexample | null;
}

export interface CaseResult {
  name: string;
  verdict: string;
  cpu_ms: number;
  message?: string;
  notes?: string[];
  place?: string;
  evidence?: { excerpts: { expected: Excerpt; actual: Excerpt } | null; input_file: string | null };
  test?: { number: number; count: number; expected: string; actual: string };
}

export interface Excerpt {
  first_line: number;
  lines: string[];
  more: boolean;
}

export interface Place {
  file?: string | null;
  line?: number | null;
}

export interface Counterexample {
  result: CaseResult;
  cause?: Place & { message: string };
  crash?: Place & { kind: string };
  survey?: { message: string };
  fix?: Fix;
  partial_fix?: Fix;
  suspects?: number[];
  edit_search?: { singled_out?: number };
}

export interface Fix {
  line: number;
  patch: string;
  passed: number;
  failing: number;
}
