// Trying again, for as long as a failure may pass and there is a reader to see it.

const LONGEST_PAUSE_SECONDS = 10;

// Its message is for readers. With `retrySeconds` it may pass, and no sooner than that.
export class Failure extends Error {
  constructor(
    message: string,
    readonly retrySeconds?: number,
  ) {
    super(message);
  }

  get explanation() {
    return this.retrySeconds === undefined ? this.message : `${this.message} Trying again…`;
  }
}

export function whenNear(element: Element): Promise<void> {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (seen) => {
        if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        resolve();
      },
      { rootMargin: "300px" },
    );
    observer.observe(element);
  });
}

// Longer after each failure. It never ends for an element that has left the page for good.
export async function pause(element: Element, failures: number, leastSeconds = 0) {
  const seconds = Math.max(leastSeconds, Math.min(0.5 * 1.5 ** failures, LONGEST_PAUSE_SECONDS));
  await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  await whenNear(element);
}

// Gives undefined after a failure that will not pass, or once the result is no longer wanted.
export async function retrying<Result>(
  element: Element,
  attempt: () => Promise<Result>,
  report: (explanation: string) => void,
  isWanted = () => true,
): Promise<Result | undefined> {
  for (let failures = 0; isWanted(); failures++) {
    try {
      const result = await attempt();
      return isWanted() ? result : undefined;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (isWanted()) report(error.explanation);
      if (error.retrySeconds === undefined) break;
      await pause(element, failures, error.retrySeconds);
    }
  }
  return undefined;
}
