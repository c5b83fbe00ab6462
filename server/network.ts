// How a request leaves this machine: through the host's proxy if it has one, and with a record of whether it left.

import { Agent, DecoratorHandler, type Dispatcher, EnvHttpProxyAgent } from "undici";

type Variables = Record<string, string | undefined>;

/** Only HTTPS goes through the proxy. Plain HTTP is for a receiver on this machine or its network. */
export function createDispatcher(environment: Variables): Dispatcher {
  const httpsProxy = environment.HTTPS_PROXY ?? environment.https_proxy;
  const noProxy = environment.NO_PROXY ?? environment.no_proxy ?? "";
  return httpsProxy ? new EnvHttpProxyAgent({ httpsProxy, httpProxy: "", noProxy }) : new Agent();
}

/**
 * A dispatcher for one request. Until `wasSent`, no byte of it has been written, whether the name, the connection, the
 * proxy or the certificate failed. So the other side cannot have acted on it.
 */
export function watchRequest(base: Dispatcher): { dispatcher: Dispatcher; wasSent(): boolean } {
  let wasSent = false;
  const dispatcher = base.compose((dispatch) => (options, handler) => {
    const watcher: Dispatcher.DispatchHandlers = new DecoratorHandler(handler);
    // undici calls this once it has a connection, just before it writes the request.
    watcher.onConnect = (abort) => {
      wasSent = true;
      handler.onConnect?.(abort);
    };
    return dispatch(options, watcher);
  });
  return { dispatcher, wasSent: () => wasSent };
}
