/** Problems from Competitive Companion. `judge listen` takes a port that cph does not. */

import * as path from "node:path";
import * as vscode from "vscode";
import { open } from "./files";
import { judge, reason } from "./judge";
import { inert } from "./pages";
import type { Event } from "./report";

/** Problems that come with no longer pause than this are one round, of which the first is opened. */
const ROUND_MS = 10_000;

export class Listener {
  private readonly status = vscode.window.createStatusBarItem("gavel.listening", vscode.StatusBarAlignment.Left);
  private stopping?: vscode.CancellationTokenSource;

  constructor(subscriptions: vscode.Disposable[]) {
    this.status.text = "$(broadcast) Gavel listens";

    this.status.command = "gavel.listen";
    subscriptions.push(this.status, { dispose: () => this.stopping?.cancel() });
  }

  async toggle(): Promise<void> {
    if (this.stopping) return this.stopping.cancel();
    const folders = vscode.workspace.workspaceFolders ?? [];
    const folder = (folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0])?.uri.fsPath;
    if (!folder) return void vscode.window.showErrorMessage("Open the folder that the problems are to go in.");
    let [first, latest] = ["", 0];
    const take = (file: string): void => {
      if (Date.now() - latest > ROUND_MS || file < first) void open(vscode.Uri.file(path.resolve(folder, (first = file))));
      latest = Date.now();
    };
    const stopping = (this.stopping = new vscode.CancellationTokenSource());
    const onEvent = ({ edit, listening }: Event): void => {
      if (edit) take(edit.file);
      if (!listening) return;
      this.status.tooltip = `Press Competitive Companion's button in the browser. Click here to stop listening on ${listening}.`;
      this.status.show();
    };
    try {
      const ending = await judge({ folder, args: ["listen"], cancel: stopping.token, onEvent });
      if (!stopping.token.isCancellationRequested) void vscode.window.showErrorMessage(inert(reason(ending)));
    } finally {
      this.stopping = undefined;
      this.status.hide();
    }
  }
}
