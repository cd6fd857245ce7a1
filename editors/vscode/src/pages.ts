/** Showing text that is not ours. It goes only where VS Code shows plain text. */

import * as path from "node:path";
import * as vscode from "vscode";

const SCHEME = "gavel";
const LONGEST_NOTICE = 400;

/** A notification would make a link of `[words](command:...)`, and the status bar an icon of `$(name)`. */
export function inert(text: string): string {
  const short = text.length > LONGEST_NOTICE ? `${text.slice(0, LONGEST_NOTICE)}...` : text;
  return short.replaceAll("](", "]\u200b(").replaceAll("$(", "$\u200b(");
}

/** The judge's own report on a source, in a document that cannot be changed. */
export class Pages implements vscode.TextDocumentContentProvider {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;

  constructor(subscriptions: vscode.Disposable[]) {
    subscriptions.push(this.changed, vscode.workspace.registerTextDocumentContentProvider(SCHEME, this));
  }

  provideTextDocumentContent(page: vscode.Uri): string {
    return this.texts.get(page.toString()) ?? "";
  }

  /** Changes the text, whether it is shown or not. */
  write(source: vscode.Uri, text: string): vscode.Uri {
    const page = vscode.Uri.from({ scheme: SCHEME, path: `/${path.basename(source.fsPath)}.gavel` });
    this.texts.set(page.toString(), text);
    this.changed.fire(page);
    return page;
  }

  async show(source: vscode.Uri, text: string): Promise<void> {
    await vscode.window.showTextDocument(this.write(source, text), { viewColumn: vscode.ViewColumn.Two, preserveFocus: true });
  }
}
