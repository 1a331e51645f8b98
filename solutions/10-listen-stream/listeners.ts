import {
  type JsonObject,
  type JsonRpcMessage,
  MetaKey,
  notification,
  type RequestId,
  type SubscriptionFilter,
} from "mcp-workbook/protocol";
// <solution>
// <stub>
//| import { todo } from "mcp-workbook/todo";
// </solution>

export interface ListenRequest {
  id: RequestId;
  /** The request's `params.notifications`. */
  wanted: SubscriptionFilter;
  /** Whether the caller of this request may read a resource. */
  canRead(uri: string): boolean;
}

/** The response stream of one request. */
export interface Stream {
  send(message: JsonRpcMessage): void;
  close(): void;
}

// <solution>
interface Subscription {
  id: RequestId;
  honoured: SubscriptionFilter;
  stream: Stream;
}

function notify(
  { id, stream }: Subscription,
  method: string,
  params: JsonObject = {},
): void {
  const _meta = { [MetaKey.subscriptionId]: id };
  stream.send(notification(method, { ...params, _meta }));
}
// </solution>

export class Listeners {
  // <solution>
  // Not a map by id: an id is unique only among the requests of one client.
  readonly #open = new Set<Subscription>();

  // </solution>
  open(request: ListenRequest, stream: Stream): () => void {
    // <solution>
    const { id, wanted } = request;
    const honoured: SubscriptionFilter = {};
    if (wanted.toolsListChanged) honoured.toolsListChanged = true;
    if (wanted.resourceSubscriptions) {
      honoured.resourceSubscriptions = wanted.resourceSubscriptions.filter(
        (uri) => request.canRead(uri),
      );
    }
    const subscription = { id, honoured, stream };
    notify(subscription, "notifications/subscriptions/acknowledged", {
      notifications: honoured,
    });
    this.#open.add(subscription);
    return () => this.#open.delete(subscription);
    // <stub>
    //| return todo("acknowledge the request, and remember it");
    // </solution>
  }

  toolsChanged(): void {
    // <solution>
    for (const subscription of this.#open) {
      if (subscription.honoured.toolsListChanged) {
        notify(subscription, "notifications/tools/list_changed");
      }
    }
    // <stub>
    //| todo("tell those who listen for changes to the tool list");
    // </solution>
  }

  resourceUpdated(uri: string): void {
    // <solution>
    for (const subscription of this.#open) {
      if (subscription.honoured.resourceSubscriptions?.includes(uri)) {
        notify(subscription, "notifications/resources/updated", { uri });
      }
    }
    // <stub>
    //| todo("tell those who watch this URI");
    // </solution>
  }

  endAll(): void {
    // <solution>
    for (const { id, stream } of this.#open) {
      const _meta = { [MetaKey.subscriptionId]: id };
      const result = { resultType: "complete", _meta };
      stream.send({ jsonrpc: "2.0", id, result });
      stream.close();
    }
    this.#open.clear();
    // <stub>
    //| todo("answer each listen request, and close its stream");
    // </solution>
  }
}
