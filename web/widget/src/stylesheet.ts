// The widget's styles, in an element's shadow root.
import { h } from "./dom";
import { asset } from "./engine/assets";
import { pause } from "./engine/retry";

// Resolves after the first try, so that a widget works even in a page that forbids its styles.
export function addStyles(shadow: ShadowRoot, failures = 0): Promise<unknown> {
  const sheet = h("link", { rel: "stylesheet", href: asset("styles") });
  shadow.prepend(sheet);
  return new Promise((resolve) => {
    sheet.onload = resolve;
    sheet.onerror = async () => {
      resolve(undefined);
      sheet.remove();
      await pause(shadow.host, failures);
      addStyles(shadow, failures + 1);
    };
  });
}
