// All JSX compiles to these functions (`jsxImportSource` in tsconfig.json), so no view can forget to
// spell out bidi controls. Only what is drawn changes: queries, links and forms keep the true text.
import type { ElementType } from "react";
import * as development from "react/jsx-dev-runtime";
import * as production from "react/jsx-runtime";
import { spellBidi } from "./bidi";

export { Fragment, type JSX } from "react/jsx-runtime";

type Props = Record<string, unknown>;

const DRAWN_PROPS = ["children", "title"];

function spelled(value: unknown): unknown {
  if (Array.isArray(value)) {
    return value.map(spelled);
  }
  return typeof value === "string" ? spellBidi(value) : value;
}

function spelling<Rest extends unknown[], Made>(
  create: (type: ElementType, props: Props, ...rest: Rest) => Made,
) {
  return (type: ElementType, props: Props, ...rest: Rest) => {
    // The compiler makes a new object of props for each call.
    for (const name of DRAWN_PROPS) {
      if (name in props) {
        props[name] = spelled(props[name]);
      }
    }
    return create(type, props, ...rest);
  };
}

export const jsx = spelling(production.jsx);
export const jsxs = spelling(production.jsxs);
export const jsxDEV = spelling(development.jsxDEV);
