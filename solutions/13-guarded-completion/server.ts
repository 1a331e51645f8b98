import { invalidParams } from "mcp-workbook/protocol";
import {
  McpServer,
  type RequestContext,
  userMessage,
} from "mcp-workbook/server";

export interface Account {
  id: string;
  /** The ids of the callers who may see this account. */
  members: string[];
  invoices: { id: string; cents: number }[];
}

export function createServer(
  loadAccounts: () => Promise<Account[]>,
): McpServer {
  // <solution>
  // The only way to the accounts, so no path can forget the check.
  async function visibleAccounts({ caller }: RequestContext) {
    const accounts = await loadAccounts();
    return accounts.filter(({ members }) =>
      members.some((member) => member === caller?.id),
    );
  }

  async function findAccount(id: string | undefined, context: RequestContext) {
    const accounts = await visibleAccounts(context);
    return accounts.find((account) => account.id === id);
  }

  async function suggestAccounts(typed: string, context: RequestContext) {
    return idsStartingWith(typed, await visibleAccounts(context));
  }

  async function suggestInvoices(
    typed: string,
    context: RequestContext,
    filled: Record<string, string>,
  ) {
    // The client chose filled.account, and need not have been offered it.
    const account = await findAccount(filled.account, context);
    return account ? idsStartingWith(typed, account.invoices) : [];
  }

  async function findInvoice(
    accountId: string,
    invoiceId: string,
    context: RequestContext,
  ) {
    const account = await findAccount(accountId, context);
    return account?.invoices.find(({ id }) => id === invoiceId);
  }
  // <stub>
  //| // TODO: make these three functions respect context.caller.
  //| async function suggestAccounts(typed: string, context: RequestContext) {
  //|   return idsStartingWith(typed, await loadAccounts());
  //| }
  //|
  //| async function suggestInvoices(
  //|   typed: string,
  //|   context: RequestContext,
  //|   filled: Record<string, string>,
  //| ) {
  //|   const accounts = await loadAccounts();
  //|   return idsStartingWith(typed, accounts.flatMap((each) => each.invoices));
  //| }
  //|
  //| async function findInvoice(
  //|   accountId: string,
  //|   invoiceId: string,
  //|   context: RequestContext,
  //| ) {
  //|   const accounts = await loadAccounts();
  //|   const invoices = accounts.flatMap((each) => each.invoices);
  //|   return invoices.find(({ id }) => id === invoiceId);
  //| }
  // </solution>

  return new McpServer({ name: "billing", version: "1.0.0" }).prompt(
    "explain_invoice",
    {
      description: "Ask what an invoice is for.",
      arguments: [
        { name: "account", required: true },
        { name: "invoice", required: true },
      ],
      complete: { account: suggestAccounts, invoice: suggestInvoices },
    },
    async ({ account, invoice }, context) => {
      const found = await findInvoice(account, invoice, context);
      if (!found) throw invalidParams("That account has no such invoice");
      return userMessage(`Explain invoice ${found.id}, ${found.cents} cents.`);
    },
  );
}

function idsStartingWith(typed: string, items: { id: string }[]): string[] {
  return items.map(({ id }) => id).filter((id) => id.startsWith(typed));
}
