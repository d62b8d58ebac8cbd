import { useEffect, useMemo, useSyncExternalStore } from "react";
import { spellBidi } from "./bidi";

function subscribe(listener: () => void) {
  window.addEventListener("popstate", listener);
  return () => window.removeEventListener("popstate", listener);
}

export function useUrl(): URL {
  const href = useSyncExternalStore(subscribe, () => window.location.href);
  return useMemo(() => new URL(href), [href]);
}

export function navigate(to: string, history: "pushState" | "replaceState" = "pushState") {
  if (new URL(to, window.location.href).href !== window.location.href) {
    window.history[history](null, "", to);
    window.dispatchEvent(new PopStateEvent("popstate"));
  }
}

export function useTitle(title: string) {
  useEffect(() => {
    document.title = `${spellBidi(title)} · Taillight`;
  }, [title]);
}
