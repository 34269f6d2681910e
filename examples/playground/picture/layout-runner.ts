/** Runs Graphviz in a worker, one layout at a time. */
export class LayoutRunner {
  private worker: Worker | undefined;
  private isRunning = false;

  /** Cancels any running layout, and calls `onResult` with the SVG or with `undefined` on failure. */
  start(dot: string, onResult: (svg: string | undefined) => void): void {
    this.cancel();
    this.worker ??= new Worker(new URL("./layout-worker.ts", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }: MessageEvent<string>) => {
      this.isRunning = false;
      onResult(data);
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      console.error("Graphviz failed:", event.message);
      // Its memory may be corrupt, so the worker is not reused.
      this.cancel();
      onResult(undefined);
    };
    this.isRunning = true;
    this.worker.postMessage(dot);
  }

  /** Graphviz cannot be interrupted, so this terminates the worker if a layout is running. */
  cancel(): void {
    if (!this.isRunning) return;
    this.worker!.onmessage = this.worker!.onerror = null;
    this.worker!.terminate();
    this.worker = undefined;
    this.isRunning = false;
  }
}
