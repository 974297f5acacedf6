// Makes one chosen IndexedDB request fail.
import type { Page } from "@playwright/test";

/** `throw` fails one call. `abort` aborts the transaction of that call and of each later one, so a retry fails too. */
export type FaultMode = "throw" | "abort";

interface FaultState {
  remainingCalls: number;
  mode: FaultMode;
  hasFired: boolean;
}

declare const window: Window & { storageFault?: FaultState };

/** Call it before the page loads the app. */
export async function installFaultInjection(page: Page): Promise<void> {
  await page.addInitScript(() => {
    for (const method of ["get", "getAll", "getAllKeys", "put", "delete"] as const) {
      const handler: ProxyHandler<() => IDBRequest> = {
        apply(original, store: IDBObjectStore, parameters) {
          const fault = window.storageFault;
          if (!fault || (fault.hasFired && fault.mode === "throw") || fault.remainingCalls-- > 0) return Reflect.apply(original, store, parameters);
          fault.hasFired = true;
          if (fault.mode === "throw") throw new DOMException("injected", "OperationError");
          const request = Reflect.apply(original, store, parameters);
          store.transaction.abort();
          return request;
        },
      };
      Reflect.set(IDBObjectStore.prototype, method, new Proxy(IDBObjectStore.prototype[method] as () => IDBRequest, handler));
    }
  });
}

/** Fails the request with index `callIndex`, counted from now. */
export async function armFault(page: Page, callIndex: number, mode: FaultMode): Promise<void> {
  await page.evaluate((fault) => void (window.storageFault = fault), { remainingCalls: callIndex, mode, hasFired: false });
}

/** Returns whether the armed fault has fired. */
export function disarmFault(page: Page): Promise<boolean> {
  return page.evaluate(() => {
    const hasFired = window.storageFault?.hasFired ?? false;
    delete window.storageFault;
    return hasFired;
  });
}
