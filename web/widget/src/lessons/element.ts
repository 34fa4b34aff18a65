// <formulet-exercise name="…" task="…">. Its children are the question and the answer, as
// publishing/lesson.py wrote them, and they work without this script.
import { find } from "../dom";
import { retrying, whenNear } from "../engine/retry";
import { siteOf } from "../engine/scripts";
import { extra } from "../extras";
import { needFont } from "../font";
import { State } from "../state";

export class FormuletExercise extends HTMLElement {
  constructor() {
    super();
    whenNear(this).then(() => this.#start());
  }

  async #start() {
    const id = this.getAttribute("name") ?? "";
    const place = find(this, ".attempt");
    needFont();
    const attempt = async () => {
      const site = await siteOf(this);
      return new State(site, id, await site.bundle(id), this);
    };
    const report = (why: string) => place.replaceChildren(`Answers cannot be checked. ${why}`);
    const state = await retrying(this, attempt, report);
    const task = JSON.parse(this.getAttribute("task") ?? "");
    if (state) (await extra("lessons", place)).exercise(state, task);
  }
}
