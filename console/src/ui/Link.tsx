import type { ComponentProps, MouseEvent } from "react";
import { navigate } from "./location";

/** A link within the console. A plain click follows it without loading the page again. */
export function Link({ to, ...rest }: { to: string } & ComponentProps<"a">) {
  const follow = (event: MouseEvent) => {
    if (!(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey)) {
      event.preventDefault();
      navigate(to);
    }
  };
  return <a href={to} onClick={follow} {...rest} />;
}
