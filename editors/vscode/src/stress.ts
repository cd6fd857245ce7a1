/** Find a failing input. */

import * as path from "node:path";
import * as vscode from "vscode";
import { about, beside, judge, reason } from "./judge";
import type { Marks } from "./marks";
import { type Pages, inert } from "./pages";
import { messageOf, print, record } from "./results";
import type { Tree } from "./tree";

export async function stress(document: vscode.TextDocument, tree: Tree, marks: Marks, pages: Pages): Promise<void> {
  const { uri: source, version } = document;
  marks.withdraw(source);
  tree.setCounterexample(source);
  // The counterexample is there to read while the edit is still looked for.
  void pages.show(source, "");
  const title = inert(`Searching ${path.basename(source.fsPath)}`);
  const ending = await vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title, cancellable: true }, (progress, cancel) =>
    judge({
      ...about(source, ["stress"]),
      cancel,
      onWords: (words) => pages.write(source, words),
      onEvent: ({ activity }) => activity && progress.report({ message: inert(activity) }),
    }),
  );

  const own = ending.report?.runs[0];
  const isCurrent = document.version === version && !document.isClosed;
  if (own?.verdict === "CE" && isCurrent) marks.showCompilerErrors(source, reason(ending));
  const found = own?.counterexample;
  if (!found) return;
  const isSure = own.verdict !== "UNSURE";
  const line = isCurrent ? marks.showFinding(document, found, isSure) : undefined;
  const file = found.result.evidence?.input_file;
  const item = tree.setCounterexample(source, file ? beside(source, file) : undefined);
  if (!item) return;
  const run = tree.controller.createTestRun(new vscode.TestRunRequest([item]));
  const result = isSure ? found.result : { ...found.result, verdict: "UNSURE" };
  // With no place, it opens no diff over the line that is marked.
  record(run, item, result, () => Object.assign(messageOf(source, result), { location: undefined }));
  print(run, ending.words);
  run.end();
  const editor = vscode.window.visibleTextEditors.find((own) => own.document === document);
  if (line) editor?.revealRange(new vscode.Range(line - 1, 0, line, 0), vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}
