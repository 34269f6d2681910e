import { instance } from "@viz-js/viz";

const graphviz = instance();

onmessage = async ({ data: dot }: MessageEvent<string>) => {
  try {
    postMessage((await graphviz).renderString(dot, { format: "svg" }));
  } catch (error) {
    reportError(error);
  }
};
