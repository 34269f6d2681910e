/** The kernels, compiled synchronously. The build supplies this module as `#binary`. */
export function compile(): WebAssembly.Module;
