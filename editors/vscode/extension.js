const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const server = { command: workspace.getConfiguration("affray").get("command"), args: ["lsp"] };
  const documentSelector = [{ scheme: "file", language: "gamingts" }];
  client = new LanguageClient("affray", "Affray", server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
