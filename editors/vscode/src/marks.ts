/** Marks in a source, and the edit as a quick fix. All are withdrawn when the text changes. */

import * as vscode from "vscode";
import { beside } from "./judge";
import type { Counterexample, Fix, Place } from "./report";

export class Marks implements vscode.CodeActionProvider {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection("gavel");
  private readonly offers = new Map<string, { fix: Fix; diagnostic: vscode.Diagnostic }>();

  constructor(subscriptions: vscode.Disposable[]) {
    subscriptions.push(
      this.diagnostics,
      vscode.languages.registerCodeActionsProvider({ scheme: "file" }, this, { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] }),
      vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        if (contentChanges.length > 0) this.withdraw(document.uri);
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.withdraw(uri)),
    );
  }

  withdraw(source: vscode.Uri): void {
    this.diagnostics.delete(source);
    this.offers.delete(source.toString());
  }

  /** Says which line matters most, if any does. */
  showFinding(document: vscode.TextDocument, found: Counterexample, isSure: boolean): number | undefined {
    const severity = isSure ? vscode.DiagnosticSeverity.Error : vscode.DiagnosticSeverity.Warning;
    const mark = (line: number, words: string, own = severity): vscode.Diagnostic =>
      markOf(document, line, [words, found.survey?.message].filter(Boolean).join("\n"), own);
    const lineOf = (place?: Place): number | undefined =>
      place?.file && beside(document.uri, place.file).fsPath === document.uri.fsPath ? (place.line ?? undefined) : undefined;

    const marks: vscode.Diagnostic[] = [];
    const fix = found.fix ?? found.partial_fix;
    if (fix) {
      const diagnostic = mark(fix.line, `${found.result.verdict}. An edit here mends ${found.fix ? "it" : "some inputs"}.`);
      this.offers.set(document.uri.toString(), { fix, diagnostic });
      marks.push(diagnostic);
    }
    const line = lineOf(found.crash) ?? lineOf(found.cause);
    if (line) marks.push(mark(line, found.cause?.message ?? found.result.message ?? found.result.verdict));
    for (const suspect of fix ? [] : (found.suspects ?? []).slice(0, found.edit_search?.singled_out ?? 0)) {
      marks.push(mark(suspect, "The fault is likeliest to be here.", vscode.DiagnosticSeverity.Warning));
    }
    this.diagnostics.set(document.uri, marks);
    return marks[0] && marks[0].range.start.line + 1;
  }

  /** Marks the lines that a compiler's words name. With no words, what is marked stays. */
  showCompilerErrors(source: vscode.Uri, words: string): void {
    const document = vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === source.toString());
    if (!document || !words) return;
    const errors = [...words.matchAll(/^(.+?):(\d+):(?:\d+:)? (?:fatal )?error: (.*)$|^ *File "(.+)", line (\d+)$/gm)];
    const marks = errors.flatMap(([, file, line, message, pythonFile, pythonLine]) =>
      beside(source, file ?? pythonFile ?? "").fsPath === source.fsPath
        ? [markOf(document, Number(line ?? pythonLine), message ?? words, vscode.DiagnosticSeverity.Error)]
        : [],
    );
    this.diagnostics.set(source, marks);
  }

  provideCodeActions(document: vscode.TextDocument, range: vscode.Range): vscode.CodeAction[] {
    const offer = this.offers.get(document.uri.toString());
    const line = offer?.diagnostic.range.start.line ?? -1;
    const edit = offer && range.start.line <= line && line <= range.end.line && editOf(document, offer.fix.patch);
    if (!edit) return [];
    const { passed, failing } = offer.fix;
    const title = failing ? `Gavel: apply the partial edit (${failing} inputs still fail)` : `Gavel: apply the edit (it passes ${passed} inputs)`;
    return [{ title, edit, kind: vscode.CodeActionKind.QuickFix, diagnostics: [offer.diagnostic], isPreferred: !failing }];
  }
}

function markOf(document: vscode.TextDocument, line: number, words: string, severity: vscode.DiagnosticSeverity): vscode.Diagnostic {
  const { range, firstNonWhitespaceCharacterIndex } = document.lineAt(Math.min(Math.max(line, 1), document.lineCount) - 1);
  const diagnostic = new vscode.Diagnostic(range.with(range.start.translate(0, firstNonWhitespaceCharacterIndex)), words, severity);
  diagnostic.source = "Gavel";
  return diagnostic;
}

/** A unified diff as an edit. There is none unless each line that it removes is in the document. */
function editOf(document: vscode.TextDocument, patch: string): vscode.WorkspaceEdit | undefined {
  const edit = new vscode.WorkspaceEdit();
  const rows = patch.split(/\r?\n/).slice(2);
  let line = 0;
  for (const [place, row] of rows.entries()) {
    if (row.startsWith("@@")) {
      line = Math.max(parseInt(row.slice("@@ -".length)) - 1, 0);
    } else if (row.startsWith("+")) {
      const isUnended = rows[place + 1]?.startsWith("\\");
      edit.insert(document.uri, new vscode.Position(line, 0), row.slice(1) + (isUnended ? "" : "\n"));
    } else if (row.startsWith("-")) {
      if (line >= document.lineCount || document.lineAt(line).text !== row.slice(1)) return undefined;
      edit.delete(document.uri, document.lineAt(line++).rangeIncludingLineBreak);
    } else if (row.startsWith(" ")) {
      line += 1;
    }
  }
  return edit;
}
