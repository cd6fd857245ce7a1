/** A case's result as VS Code's test message. */

import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { beside } from "./judge";
import type { CaseResult, Excerpt } from "./report";

function text({ first_line, lines, more }: Excerpt): string {
  return [...(first_line > 1 ? [`... line ${first_line}:`] : []), ...lines, ...(more ? ["..."] : [])].join("\n");
}

/** `line` is where to show it, unless the result names a line of its own. */
export function messageOf(source: vscode.Uri, result: CaseResult, line = 1): vscode.TestMessage {
  const { test, evidence } = result;
  const heading = test ? `${result.verdict} in test ${test.number} of ${test.count}` : result.verdict;
  const words = [[heading, result.message].filter(Boolean).join(": "), ...(result.notes ?? [])].join("\n");
  const sides = test?.expected ? test : evidence?.excerpts && { expected: text(evidence.excerpts.expected), actual: text(evidence.excerpts.actual) };
  const message = sides ? vscode.TestMessage.diff(words, sides.expected, sides.actual) : new vscode.TestMessage(words);
  const [, file, crashed] = /^(.+):(\d+)$/.exec(result.place ?? "") ?? [];
  message.location = new vscode.Location(file ? beside(source, file) : source, new vscode.Position(Number(crashed ?? line) - 1, 0));
  return message;
}

export function pass(run: vscode.TestRun, item: vscode.TestItem, ms?: number): void {
  item.description &&= "";
  run.passed(item, ms);
}

/** UNSURE is neither a pass nor the program's failure, and JE is the problem's. */
export function record(run: vscode.TestRun, item: vscode.TestItem, result: CaseResult, message: () => vscode.TestMessage): void {
  if (result.verdict === "AC") return pass(run, item, result.cpu_ms);
  item.description = result.verdict;
  if (result.verdict === "UNSURE" || result.verdict === "JE") run.errored(item, message(), result.cpu_ms);
  else run.failed(item, message(), result.cpu_ms);
}

/** Each result costs the window a few milliseconds, so they are let in slowly while the judge runs, and after its verdict. */
export class Backlog {
  private readonly waiting: (() => void)[] = [];
  private readonly timer = setInterval(() => this.take(10), 200);

  add(show: () => void): void {
    this.waiting.push(show);
  }

  hold(): void {
    clearInterval(this.timer);
  }

  async finish(): Promise<void> {
    while (this.waiting.length > 0) {
      await sleep(40);
      this.take(50);
    }
  }

  private take(count: number): void {
    for (const show of this.waiting.splice(0, count)) show();
  }
}

/** The output of a run is a terminal. The judge has spelled out all that could steer one. */
export function print(run: vscode.TestRun, words: string): void {
  run.appendOutput(words.replaceAll("\n", "\r\n"));
}
