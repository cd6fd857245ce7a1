/** Which command and which event of the editor leads to what. */

import * as vscode from "vscode";
import { debug } from "./debug";
import { addCase, copyBundle, editCase, stub } from "./files";
import { Missing } from "./judge";
import { Listener } from "./listen";
import { Marks } from "./marks";
import { Pages } from "./pages";
import { stress } from "./stress";
import { Testing } from "./testing";
import { type Input, Tree, isSource } from "./tree";

export function activate({ subscriptions }: vscode.ExtensionContext): void {
  const [tree, marks, pages] = [new Tree(), new Marks(subscriptions), new Pages(subscriptions)];
  const [testing, listener] = [new Testing(tree, marks, subscriptions), new Listener(subscriptions)];
  /** It stays while the user is in a case's file or in a report. */
  let latest: vscode.TextDocument | undefined;
  let isSaving = false;

  // Until the user asks for something, a missing judge is no reason to speak up.
  const refresh = (source: vscode.Uri): Promise<void> => tree.refresh(source).catch(() => undefined);
  const follow = (editor?: vscode.TextEditor): void => {
    if (!editor || !isSource(editor.document)) return;
    latest = editor.document;
    void refresh(latest.uri);
  };

  /** A command is given an item of the Testing view, a file, or nothing. */
  type Target = vscode.TestItem | vscode.Uri | undefined;
  const command = (name: string, work: (target: Target) => Promise<void>): vscode.Disposable =>
    vscode.commands.registerCommand(`gavel.${name}`, async (target: Target) => {
      try {
        await work(target);
      } catch (error) {
        if (!(error instanceof Missing)) throw error;
        void vscode.window.showErrorMessage(error.message);
      }
    });
  const onSource = (work: (document: vscode.TextDocument, target: Target) => Promise<void>) => async (target: Target) => {
    const named = target instanceof vscode.Uri ? target : target?.uri;
    // A tab is known before its editor is, and a quick key comes in between.
    const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    const uri = named ?? (tab instanceof vscode.TabInputText ? tab.uri : undefined);
    const shown = uri && (await vscode.workspace.openTextDocument(uri));
    const document = shown && isSource(shown) ? shown : latest;
    if (!document) return void vscode.window.showInformationMessage("Open your solution first.");
    if (vscode.workspace.textDocuments.some(({ isDirty, isUntitled }) => isDirty && !isUntitled)) {
      isSaving = true;
      await vscode.workspace.saveAll(false).then(() => (isSaving = false), () => (isSaving = false));
    }
    await work(document, target);
  };
  const onInput = (work: (input: Input) => Promise<void>): ((target: Target) => Promise<void>) =>
    onSource(async ({ uri }, target) => {
      let input = target && !(target instanceof vscode.Uri) ? tree.inputOf(target) : undefined;
      if (!input) {
        await tree.refresh(uri);
        const choices = tree.inputsOf(uri).map((item) => ({ label: item.label, description: item.description, item }));
        const chosen = await vscode.window.showQuickPick(choices, { placeHolder: choices.length ? "Which input?" : "This file has no cases" });
        input = chosen && tree.inputOf(chosen.item);
      }
      if (input) await work(input);
    });

  tree.controller.refreshHandler = async () => {
    await Promise.all([...tree.controller.items].flatMap(([, { uri }]) => (uri ? [refresh(uri)] : [])));
  };
  tree.controller.createRunProfile("Debug this input", vscode.TestRunProfileKind.Debug, async ({ include }) => {
    await vscode.commands.executeCommand("gavel.debug", include?.[0]);
  }, true);
  subscriptions.push(
    tree.controller,
    command("test", onSource(({ uri }) => testing.test(uri))),
    command("stress", onSource((document) => stress(document, tree, marks, pages))),
    command("addCase", onSource(({ uri }) => addCase(uri).then(() => refresh(uri)))),
    command("editCase", onInput(editCase)),
    command("debug", onInput(debug)),
    command("stub", onSource(({ uri }) => stub(uri))),
    command("bundle", onSource(({ uri }) => copyBundle(uri, pages))),
    command("listen", () => listener.toggle()),
    vscode.window.onDidChangeActiveTextEditor(follow),
    vscode.workspace.onDidCloseTextDocument((document) => {
      tree.forget(document.uri);
      if (document === latest) latest = undefined;
    }),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      const isWanted = vscode.workspace.getConfiguration("gavel", uri).get<boolean>("judgeOnSave");
      if (isWanted && !isSaving && tree.itemOf(uri)) void testing.test(uri, { opensDiff: false });
    }),
  );
  follow(vscode.window.activeTextEditor);
}
