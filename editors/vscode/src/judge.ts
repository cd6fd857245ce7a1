/** Running `judge`. No shell is involved, and all that is known comes from its events. */

import { spawn } from "node:child_process";
import * as path from "node:path";
import { createInterface } from "node:readline";
import * as vscode from "vscode";
import type { Event, Report } from "./report";

const NOT_FOUND =
  "Gavel needs its judge command. Install its wheel with pip, or unpack its archive, as Gavel's README says. " +
  "If judge is not on your PATH, set gavel.path.";

export interface Ending {
  code: number | null;
  report?: Report;
  /** What it printed for people. */
  words: string;
  /** Only where no events were asked for. */
  stdout: string;
}

export interface Call {
  folder: string;
  args: string[];
  cancel?: vscode.CancellationToken;
  /** Without this, stdout is collected. */
  onEvent?: (event: Event) => void;
  /** Is given all that has been printed for people so far. */
  onWords?: (words: string) => void;
}

export class Missing extends Error {}

export function judge({ folder, args, cancel, onEvent, onWords }: Call): Promise<Ending> {
  const command = vscode.workspace.getConfiguration("gavel").get<string>("path") || "judge";
  const env = { ...process.env, NO_COLOR: "1" };
  const child = spawn(command, onEvent ? ["--editor", ...args] : args, { cwd: folder, env, windowsHide: true });
  const ending: Ending = { code: null, words: "", stdout: "" };
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    ending.words += text;
    onWords?.(ending.words);
  });
  if (onEvent) {
    createInterface(child.stdout).on("line", (line) => {
      const event = JSON.parse(line) as Event;
      ending.report ??= event.report;
      onEvent(event);
    });
  } else {
    child.stdout.setEncoding("utf8").on("data", (text: string) => (ending.stdout += text));
  }
  child.stdin.on("error", () => undefined);
  const cancelling = cancel?.onCancellationRequested(() => (onEvent ? child.stdin.end() : child.kill()));
  return new Promise((resolve, reject) => {
    child.on("error", () => reject(new Missing(NOT_FOUND)));
    child.on("close", (code) => {
      cancelling?.dispose();
      resolve({ ...ending, code });
    });
  });
}

/** A call about a source, from the source's folder. `more` follows its name. */
export function about(source: vscode.Uri, command: string[], more: string[] = []): Call {
  const name = path.basename(source.fsPath);
  // Neither a flag nor `cmd:` may be read into it.
  const argument = name.startsWith("-") || name.includes(":") ? `./${name}` : name;
  return { folder: path.dirname(source.fsPath), args: [...command, argument, ...more] };
}

/** A path that the judge has printed about a source. */
export function beside(source: vscode.Uri, file: string): vscode.Uri {
  return vscode.Uri.file(path.resolve(path.dirname(source.fsPath), file));
}

/** Why a call gave no result. */
export function reason({ report, words }: Ending): string {
  return report?.error ?? report?.runs[0]?.message ?? words.trim();
}
