import { expose, transferHandlers } from "comlink";

/**
 * Comlink lets the other side follow any property of a proxied function, and `constructor` leads
 * to running code in the page. A worker holds anyone's code, so it may only call the function.
 */
transferHandlers.set("proxy", {
  .../** @type {import("comlink").TransferHandler<any, any>} */ (transferHandlers.get("proxy")),
  serialize(callable) {
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", (event) => {
      if (event.data?.type !== "APPLY" || event.data.path?.length) event.stopImmediatePropagation();
    });
    expose(callable, port1);
    return [port2, [port2]];
  },
});
