/** The commands that end in a file to write in, or in a source to submit. */

import * as vscode from "vscode";
import { about, beside, judge, reason } from "./judge";
import { type Pages, inert } from "./pages";
import type { Input } from "./tree";

/** A file that does not exist is made empty. */
export async function open(file: vscode.Uri, options: vscode.TextDocumentShowOptions = {}): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.createFile(file, { ignoreIfExists: true });
  await vscode.workspace.applyEdit(edit);
  await vscode.window.showTextDocument(file, { preview: false, ...options });
}

/** Runs a command, and gives the places that it wants the user to write in. */
async function placesOf(source: vscode.Uri, command: string[], more: string[]): Promise<vscode.Location[]> {
  const places: vscode.Location[] = [];
  const ending = await judge({
    ...about(source, command, more),
    onEvent: ({ edit }) => edit && places.push(new vscode.Location(beside(source, edit.file), new vscode.Position(edit.line - 1, 0))),
  });
  if (ending.code !== 0) void vscode.window.showErrorMessage(inert(reason(ending)));
  return places;
}

async function openCase(input: vscode.Uri, answer: vscode.Uri): Promise<void> {
  await open(input, { viewColumn: vscode.ViewColumn.Two });
  await open(answer, { viewColumn: vscode.ViewColumn.Three, preserveFocus: true });
}

export async function addCase(source: vscode.Uri): Promise<void> {
  const [input, answer] = await placesOf(source, ["cases"], ["--add"]);
  if (input && answer) await openCase(input.uri, answer.uri);
}

export async function editCase({ source, file, stored }: Input): Promise<void> {
  if (!stored) return open(file, { viewColumn: vscode.ViewColumn.Two });
  if (!stored.copied_from) return openCase(file, beside(source, stored.answer));
  void vscode.window.showInformationMessage(inert(`This case comes from ${stored.copied_from}. Change it there, or add one of your own.`));
}

export async function stub(source: vscode.Uri): Promise<void> {
  const kind = await vscode.window.showQuickPick([
    { label: "brute", description: "a slow solution that you trust" },
    { label: "checker", description: "where several answers are right" },
    { label: "interactor", description: "the other side of an interactive problem" },
  ]);
  if (!kind) return;
  const prompt = "Describe what is hidden";
  const hidden = kind.label === "interactor" ? await vscode.window.showInputBox({ prompt, placeHolder: "N: 1..1000; X: 1..N" }) : "";
  if (hidden === undefined) return;
  const [place] = await placesOf(source, ["stub", kind.label], hidden ? [`--spec=${hidden}`] : []);
  if (place) await open(place.uri, { selection: place.range });
}

export async function copyBundle(source: vscode.Uri, pages: Pages): Promise<void> {
  const options = { location: vscode.ProgressLocation.Notification, title: "Bundling, and running the samples", cancellable: true };
  const ending = await vscode.window.withProgress(options, (_, cancel) => judge({ ...about(source, ["bundle"]), cancel }));
  if (ending.code !== 0 && ending.stdout === "") return pages.show(source, `Nothing was copied.\n\n${ending.words}`);
  await vscode.env.clipboard.writeText(ending.stdout);
  void vscode.window.showInformationMessage("The bundled source is on the clipboard.");
}
