// A parser for GTS without type annotations: acorn plus `define` and the ":" shortcuts.
import { nodePackage } from "../cache.mjs";
import { block, identifier, literal } from "./ast.mjs";
import { ACTION_WORDS, isBareWord } from "./syntax.mjs";

const { Parser, tokTypes: token } = nodePackage("acorn");

/** The parameter that shortcuts are read from: `:x` parses as `__context.x`. */
export const CONTEXT = "__context";
const ARROW_SCOPE = 2 | 16;

class GtsParser extends Parser {
  parseStatement(context, topLevel, exports) {
    if (!topLevel || !this.eatContextual("define")) return super.parseStatement(context, topLevel, exports);
    return { type: "Define", attribute: this.parseAttribute() };
  }

  parseAttribute() {
    const attribute = { type: "Attribute", name: this.parseIdent(true).name, args: [], children: null };
    const atEnd = () =>
      [token.braceL, token.semi].includes(this.type) || this.isContextual("as") || this.canInsertSemicolon();
    if (!atEnd()) {
      do attribute.args.push(this.parsePositional());
      while (this.eat(token.comma));
    }
    if (this.eat(token.braceL)) attribute.children = this.parseAttributeBlock();
    if (this.eatContextual("as")) {
      attribute.binding = this.eatContextual("private") ? "private" : (this.eatContextual("public"), "public");
      attribute.exported = this.parseIdent().name;
      // Lets `export { Name }` and duplicate detection see the binding.
      this.declareName(attribute.exported, 2, this.lastTokStart);
    }
    this.semicolon();
    return attribute;
  }

  parseAttributeBlock() {
    const children = [];
    while (!this.eat(token.braceR)) {
      if (this.type !== token.colon && !ACTION_WORDS.has(this.value)) {
        children.push(this.parseAttribute());
        continue;
      }
      const action = this.parseShortcutFunction(() => {
        const body = [];
        while (this.type !== token.braceR) body.push(this.parseStatement(null));
        return block(body);
      });
      children.push({ type: "Attribute", name: "~action", args: [action], children: null });
    }
    return children;
  }

  parsePositional() {
    if (this.eat(token.colon)) {
      return this.parseShortcutFunction(() =>
        this.type === token.braceL ? this.parseBlock() : this.parseParenExpression(),
      );
    }
    const bare = this.type === token.name;
    const node = this.parseExprSubscripts();
    return bare && node.type === "Identifier" && isBareWord(node.name) ? literal(node.name) : node;
  }

  parseShortcutFunction(parseBody) {
    this.enterScope(ARROW_SCOPE);
    const body = parseBody();
    this.exitScope();
    return { type: "ArrowFunctionExpression", shortcut: true, params: [identifier(CONTEXT)], body };
  }

  parseExprAtom(...args) {
    if (!this.eat(token.colon)) return super.parseExprAtom(...args);
    return { type: "MemberExpression", object: identifier(CONTEXT), property: this.parseIdent(true), computed: false };
  }
}

export function parseGts(text, file) {
  try {
    return GtsParser.parse(text, { ecmaVersion: "latest", sourceType: "module" });
  } catch (error) {
    throw new Error(`${file}: ${error.message}`, { cause: error });
  }
}
