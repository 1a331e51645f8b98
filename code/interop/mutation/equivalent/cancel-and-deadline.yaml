- original: signal?.reason
  replacement: signal.reason
  reason: Only the signal calls onAbort, so there is always a signal by then.
