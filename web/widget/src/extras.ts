// What is not needed to move a slider is loaded on first use.
import { address } from "./engine/service";

interface Extras {
  flow: typeof import("./panels/flow");
  highlight: typeof import("./highlight");
  share: typeof import("./panels/share");
  plots: typeof import("./plots/plots");
}

export const extra = <Name extends keyof Extras>(name: Name): Promise<Extras[Name] | undefined> =>
  import(address(`assets/${name}.js`)).catch(() => undefined);
