// Figures as HTML text, for pages without JavaScript and for thumbnails. typesetter.py runs this.
import type { Declared, Sources } from "../domain/paths";
import { draw } from "./drawing";
import type { Room } from "./frame";
import { legend } from "./legend";
import type { Plot } from "./plot";
import { sceneOf } from "./scene";

// A tenth of a pixel is enough, and a page is much shorter without the other digits.
function shorten(svg: Element) {
  for (const element of svg.querySelectorAll("*")) {
    for (const name of ["d", "transform", "x", "y", "width", "height", "x1", "x2", "y1", "y2"]) {
      const text = element.getAttribute(name);
      const short = text?.replace(/\d+\.\d{2,}(e-\d+)?/g, (long) => `${+(+long).toFixed(1)}`);
      if (short) element.setAttribute(name, short);
    }
  }
}

export function still(plot: Plot, declared: Declared, sources: Sources, room: Room): string {
  const drawing = draw(sceneOf(plot, declared, sources), room);
  shorten(drawing.svg);
  return drawing.svg.outerHTML + (room.bare ? "" : legend(drawing).outerHTML);
}
