import {
  type JsonObject,
  type JsonRpcMessage,
  MetaKey,
  notification,
  type RequestId,
  type SubscriptionFilter,
} from "mcp-workbook/protocol";
import { todo } from "mcp-workbook/todo";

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

export class Listeners {
  open(request: ListenRequest, stream: Stream): () => void {
    return todo("acknowledge the request, and remember it");
  }

  toolsChanged(): void {
    todo("tell those who listen for changes to the tool list");
  }

  resourceUpdated(uri: string): void {
    todo("tell those who watch this URI");
  }

  endAll(): void {
    todo("answer each listen request, and close its stream");
  }
}
