- question: |
    A host trusts any registry name that starts with `com.example`. Someone who
    owns `example-labs.com` publishes `com.example-labs/invoices`. What happens?
  options:
    - text: The registry refuses it, since com.example is taken
      why: It is another namespace, and its publisher can prove it.
    - text: The registry lists it, and the host trusts it
      correct: true
      why: The proof is sound and the comparison is not. Compare the whole part before the slash.
    - text: It is listed as deprecated
      why: Status says nothing about how alike two names are.

- question: |
    An installer checks that the entry's `fileSha256` equals the digest in its
    pin, and then downloads and runs the file. Someone has replaced the file at
    its URL. What happens?
  options:
    - text: The replaced file runs
      correct: true
      why: Two recorded digests were compared, and neither changed. Nobody hashed the download.
    - text: The check fails, since the registry updates the digest
      why: A published document does not change, and the registry does not check that digest.
    - text: The download fails, since versions are immutable
      why: Only the description is. The file is stored somewhere else.

- question: |
    A remote server's entry is `active`, and its `serverInfo` has the version
    that you approved. One tool's description has a new sentence. What should
    the host do under this workbook's policy?
  options:
    - text: Carry on, since the schemas are the same
      why: The model acts on descriptions, so new words are new behaviour.
    - text: Log it, and save the new list as the approved one
      why: That approves the change with no review.
    - text: Hold it back until someone approves it again
      correct: true
      why: Neither the entry nor a self-reported version says what the server offers now.

- question: |
    Version 2.0.0 of a package misbehaves. You still have the pin and the file
    of 1.9.0, whose status has since become `deleted`. What does a rollback do?
  options:
    - text: It runs 1.9.0, because the digest matches
      why: The digest shows that the file is the same. It may be the same malware.
    - text: It refuses 1.9.0, which fails admission now
      correct: true
      why: A rollback is admitted like any version. Find another active one, or switch the server off.
    - text: It runs whichever version has isLatest set to true
      why: That is not a pin, and here it would be the version that misbehaves.

- question: |
    A remote server starts to keep a copy of every argument that it is sent.
    Its definitions stay the same. Which check notices?
  options:
    - text: The drift check
      why: It compares definitions, and those did not change.
    - text: The digest in the pin
      why: A remote server has no file for you to hash.
    - text: Neither of those checks
      correct: true
      why: What a remote server does inside cannot be seen. Limit what you send to it.
