// <formulet-example name="…" input='{"p": 0.5}'>. Its children show until it has started.
import { presets } from "./controls/presets";
import { button, find, h, whenOpened } from "./dom";
import type { Values } from "./domain/domain";
import { address, getJson } from "./engine/service";
import { extra } from "./extras";
import { followLink } from "./link";
import { parseMarkup } from "./markup";
import { badgePanel } from "./panels/badge";
import { codePanel } from "./panels/code";
import { inputsPanel } from "./panels/inputs";
import { resultsPanel } from "./panels/results";
import { State } from "./state";
import type { Bundle } from "./types";

const PANELS = [inputsPanel, presets, resultsPanel, codePanel, badgePanel];

// What is carried over to a new version of the example.
interface Renewal {
  draft?: string;
}

const nearby = new IntersectionObserver(
  (seen) => {
    for (const { target, isIntersecting } of seen) {
      if (isIntersecting) (target as FormuletExample).start();
    }
  },
  { rootMargin: "300px" },
);

export class FormuletExample extends HTMLElement {
  static observedAttributes = ["name", "input"];
  #shadow = this.attachShadow({ mode: "open" });
  #state?: State;
  #given?: Values;
  #turn?: object;

  constructor() {
    super();
    const placeholder = h("slot");
    // Some height while it waits, or fifty empty elements would all be in view at once.
    placeholder.style.cssText = "display:block;min-height:20em";
    this.#shadow.append(placeholder);
  }

  connectedCallback() {
    if (!this.#turn) nearby.observe(this);
    addEventListener("hashchange", this);
  }

  disconnectedCallback() {
    nearby.unobserve(this);
    removeEventListener("hashchange", this);
  }

  attributeChangedCallback(_: string, before: string | null, after: string | null) {
    if (this.#turn && before !== after) {
      this.#given = undefined;
      this.start();
    }
  }

  handleEvent() {
    if (this.#state) followLink(this.#state);
  }

  // The inputs that differ from their defaults. Setting it runs the example.
  get input(): Values {
    return this.#state?.changed ?? this.#given ?? {};
  }

  set input(values: Values | string) {
    // Frameworks set a property, where there is one, in place of the attribute.
    this.#given = typeof values === "string" ? JSON.parse(values) : values;
    this.#state?.load(this.#given ?? {});
  }

  async start(renewed?: Renewal) {
    nearby.unobserve(this);
    const turn = {};
    this.#turn = turn;
    const id = this.getAttribute("name") ?? "";
    const sheet = h("link", { rel: "stylesheet", href: address("assets/widget.css") });
    const styled = new Promise((resolve) =>
      Object.assign(sheet, { onload: resolve, onerror: resolve }),
    );
    this.#shadow.append(sheet);
    try {
      const bundle = await getJson<Bundle & { error?: Error }>(
        `widgets/${encodeURIComponent(id)}.json`,
      );
      if (bundle.error) throw bundle.error;
      await styled;
      if (turn === this.#turn) {
        this.#show(new State(id, bundle, parseMarkup(bundle.html)), sheet, renewed);
      }
    } catch (error) {
      const why = error instanceof Error ? "" : (error as Error).message;
      if (turn !== this.#turn) return;
      this.#shadow.replaceChildren(
        h("p", { role: "alert" }, `The example “${id}” could not be started. ${why}`),
        h("slot"),
      );
    }
  }

  #show(state: State, sheet: HTMLElement, renewed?: Renewal) {
    const input = this.#given ?? JSON.parse(this.getAttribute("input") ?? "{}");
    this.#state = state;
    for (const panel of PANELS) panel(state);
    for (const old of [...this.#shadow.children]) if (old !== sheet) old.remove();
    this.#shadow.append(state.root);
    if (state.bundle.plots.length) extra("plots").then((plots) => plots?.declaredPlots(state));
    whenOpened(state.root, "sweep", async () => (await extra("plots"))?.sweepPanel(state));
    whenOpened(state.root, "flow", async () => (await extra("flow"))?.flowPanel(state));
    const share = async () => (await extra("share"))?.share(state, address(state.bundle.page));
    find(state.root, ".footer").append(button("Copy link", share));
    state.on("outcome", () =>
      this.dispatchEvent(new CustomEvent("outcome", { detail: state.outcome })),
    );
    state.on("outdated", () => {
      const offer = button("Load the new version", () => this.#renew(state));
      const notice = h("p", { className: "outdated", role: "alert" });
      notice.append("This example has changed since the page was opened. ", offer);
      find(state.root, ".outputs").prepend(notice);
    });
    if (renewed?.draft !== undefined) state.edit(renewed.draft);
    if (renewed || !followLink(state)) state.load(input);
  }

  // The reader's inputs and edited code are kept.
  #renew(state: State) {
    this.#given = state.changed;
    this.start({ draft: state.draft === state.bundle.program.code ? undefined : state.draft });
  }
}

if (!customElements.get("formulet-example"))
  customElements.define("formulet-example", FormuletExample);
