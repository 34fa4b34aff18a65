// What is not needed to move a slider is loaded on first use.
import { h } from "./dom";
import { asset } from "./engine/assets";
import { Failure, retrying } from "./engine/retry";
import { SiteUpdated } from "./engine/site";

interface Extras {
  flow: typeof import("./panels/flow");
  highlight: typeof import("./highlight");
  lessons: typeof import("./lessons/lessons");
  plots: typeof import("./plots/plots");
}

// A browser remembers that a module failed to load, so the next try needs another address.
const failures = { flow: 0, highlight: 0, lessons: 0, plots: 0 };

// Until it has loaded, `place` says why not. If it never can, this never resolves.
export async function extra<Name extends keyof Extras>(name: Name, place: HTMLElement) {
  const problem = h("p", { className: "quiet", role: "status" });
  const attempt = (): Promise<Extras[Name]> =>
    import(asset(name) + (failures[name] ? `?${failures[name]}` : "")).catch(async () => {
      failures[name]++;
      const reply = await fetch(asset(name), { method: "HEAD" }).catch(() => undefined);
      if (reply?.status === 404) throw new SiteUpdated();
      throw new Failure("This part could not be loaded.", 0);
    });
  const loaded = await retrying(place, attempt, (explanation) => {
    problem.textContent = explanation;
    if (place instanceof HTMLDetailsElement) place.children[0].after(problem);
    else place.append(problem);
  });
  if (!loaded) return new Promise<never>(() => {});
  problem.remove();
  return loaded;
}
