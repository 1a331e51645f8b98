wrong:
  - name: a namespace is a prefix
    caughtBy: compares the whole namespace
    edits:
      - find: "`${namespace}/`"
        replace: "namespace"
  - name: anything that is not deleted may run
    caughtBy: admits only an active version
    edits:
      - find: '!== "active"'
        replace: '=== "deleted"'
  - name: the listed digest stands for the file
    caughtBy: hashes the file
    edits:
      - find: "digestOf(file) !== pin.sha256"
        replace: "!lists(entry, pin.identifier, pin.sha256)"
  - name: a newer version is at least as good
    caughtBy: refuses any other version
    edits:
      - find: "version !== pin.version"
        replace: "version < pin.version"
  - name: every package states its digest
    caughtBy: pins the name
    edits:
      - find: "listed.fileSha256 === undefined ||"
        replace: ""
  - name: the first refusal is enough
    caughtBy: gives every refusal
    edits:
      - find: "return found;"
        replace: "return found.slice(0, 1);"

right:
  - name: the name is split at its slash
    edits:
      - find: "namespaces.some((namespace) => name.startsWith(`${namespace}/`))"
        replace: 'namespaces.includes(name.split("/")[0] ?? "")'
  - name: another order
    edits:
      - find: "return found;"
        replace: "return found.reverse();"
