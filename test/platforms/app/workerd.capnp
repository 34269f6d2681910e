using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(name = "main", worker = .worker)],
);

const worker :Workerd.Worker = (
  modules = [
    (name = "cloudflare.js", esModule = embed "workerd/cloudflare.js"),
    (name = "kernels.wasm", wasm = embed "workerd/kernels.wasm"),
  ],
  compatibilityDate = "2025-01-01",
);
