import type { MarkedToken, Token } from "marked";
import { createContext, type ComponentChild } from "preact";
import { useContext } from "preact/hooks";
import type { Passage } from "../../lesson";

/** The language of the lesson's own words, which may not be the reader's. */
export const TextLanguage = createContext("en");

/** A lesson's text is untrusted. What is not named here, HTML and images included, is shown as it was typed. */
export function Markdown({ text }: { text: Passage }) {
  return (
    <div class="lesson-text" lang={useContext(TextLanguage)}>
      {nodes(text)}
    </div>
  );
}

export function Phrase({ text }: { text: Passage }) {
  return <span lang={useContext(TextLanguage)}>{nodes(text)}</span>;
}

function nodes(tokens: readonly Token[]): ComponentChild[] {
  return (tokens as Passage).map(node);
}

function node(token: MarkedToken): ComponentChild {
  switch (token.type) {
    case "paragraph":
      return <p>{nodes(token.tokens)}</p>;
    case "list": {
      const List = token.ordered ? "ol" : "ul";
      return (
        <List>
          {token.items.map((item) => (
            <li>{nodes(item.tokens)}</li>
          ))}
        </List>
      );
    }
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "strong":
      return <strong>{nodes(token.tokens)}</strong>;
    case "em":
      return <em>{nodes(token.tokens)}</em>;
    case "link":
      if (!/^https?:\/\//.test(token.href)) return token.raw;
      return (
        <a href={token.href} target="_blank" rel="noopener noreferrer">
          {nodes(token.tokens)}
        </a>
      );
    case "text":
      return token.tokens ? nodes(token.tokens) : token.text;
    case "escape":
      return token.text;
    default:
      return token.raw;
  }
}
