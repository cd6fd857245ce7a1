/** Judging a source on its cases. */

import * as path from "node:path";
import * as vscode from "vscode";
import { Missing, about, judge, reason } from "./judge";
import type { Marks } from "./marks";
import { inert } from "./pages";
import { Backlog, messageOf, pass, print, record } from "./results";
import type { Tree } from "./tree";

export class Testing {
  readonly profile: vscode.TestRunProfile;
  private readonly status = vscode.window.createStatusBarItem("gavel.verdict", vscode.StatusBarAlignment.Left);
  /** A newer run of a source ends the older. */
  private readonly running = new Map<string, vscode.CancellationTokenSource>();

  constructor(
    private readonly tree: Tree,
    private readonly marks: Marks,
    subscriptions: vscode.Disposable[],
  ) {
    this.profile = tree.controller.createRunProfile("Judge", vscode.TestRunProfileKind.Run, (request) => this.run(request), true);
    this.status.command = "testing.showMostRecentOutput";
    subscriptions.push(this.status);
  }

  /** A save opens no diff, which would take the cursor from what the user is typing. */
  test(source: vscode.Uri, { opensDiff = true } = {}): Promise<void> {
    return this.run(new vscode.TestRunRequest([this.tree.add(source)], undefined, this.profile), opensDiff);
  }

  private async run(request: vscode.TestRunRequest, opensDiff = true): Promise<void> {
    const run = this.tree.controller.createTestRun(request);
    let hasFailed = false;
    try {
      for (const item of request.include ?? [...this.tree.controller.items].map(([, own]) => own)) {
        if (item.uri && !run.token.isCancellationRequested && !request.exclude?.includes(item)) {
          hasFailed = (await this.judge(run, item, item.uri)) || hasFailed;
        }
      }
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      this.status.hide();
      void vscode.window.showErrorMessage(error.message);
    } finally {
      run.end();
    }
    if (hasFailed && opensDiff) await vscode.commands.executeCommand("testing.openOutputPeek");
  }

  /** Says whether a case has failed. */
  private async judge(run: vscode.TestRun, item: vscode.TestItem, source: vscode.Uri): Promise<boolean> {
    const cancelling = new vscode.CancellationTokenSource();
    this.running.get(source.toString())?.cancel();
    this.running.set(source.toString(), cancelling);
    run.token.onCancellationRequested(() => cancelling.cancel());
    const name = inert(path.basename(source.fsPath));
    this.status.text = `$(sync~spin) ${name}`;
    this.status.show();

    const input = this.tree.inputOf(item);
    const pattern = input?.stored?.name.replace(/[*?[\]{},]/g, "[$&]");
    const call = input && !input.stored
      ? about(source, ["shrink"], [input.file.fsPath, "--no-shrink"])
      : about(source, ["test"], pattern === undefined ? [] : [`--filter=${pattern}`]);
    const parent = item.parent ?? item;
    const backlog = new Backlog();
    let judged = 0;
    const ending = await judge({
      ...call,
      cancel: cancelling.token,
      onEvent: ({ case: result }) => {
        if (!result) return;
        judged += 1;
        backlog.add(() => record(run, this.tree.caseOf(parent, result.name), result, () => messageOf(source, result)));
      },
    }).finally(() => backlog.hold());
    if (this.running.get(source.toString()) !== cancelling) return false;
    this.running.delete(source.toString());

    const own = ending.report?.runs[0];
    const verdict = cancelling.token.isCancellationRequested ? "stopped" : ending.code === 2 ? undefined : own?.verdict;
    this.status.text = `${name} ${verdict ?? "not judged"}${own?.total ? ` ${own.passed}/${own.total}` : ""}`;
    this.marks.showCompilerErrors(source, verdict === "CE" ? reason(ending) : "");
    await backlog.finish();
    print(run, ending.words);
    const found = own?.counterexample?.result;
    if (found) record(run, item, found, () => messageOf(source, found));
    else if (verdict === "AC" && judged === 0) pass(run, item);
    else if (verdict !== "stopped" && (!verdict || verdict === "UNSURE" || judged === 0)) {
      run.errored(item, new vscode.TestMessage(reason(ending)));
      if (!verdict) void vscode.window.showErrorMessage(inert(reason(ending)));
    }
    if (!input) void this.tree.refresh(source);
    return ending.code === 1 && verdict !== "CE";
  }
}
