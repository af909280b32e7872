import { DAY, HOUR, MINUTE } from "./world.ts";

/** What the six laws say must happen, in the plainest terms. One agent; a call is a tool's name; time starts at 0. */
export class ReferenceModel {
  now = 0;
  frozen = false;
  effects = {};
  signings = 0;
  requests = {};
  attempts = new Map();

  ask(tool, nonce) {
    const attempt = this.attempts.get(nonce) ?? {};
    this.attempts.set(nonce, attempt);
    attempt.answer ??= this.judge(tool, attempt);
    return attempt.answer ?? "pending";
  }

  judge(tool, attempt) {
    const effect = this.effects[tool];
    const own = attempt.request?.state === "settled by the mandate" ? undefined : attempt.request;
    const request = own ?? this.requests[tool];
    if (this.frozen) return "deny frozen";
    if (effect === "deny") return "deny mandate";
    if (request?.state === "approved") {
      request.state = "used";
      return "allow approval";
    }
    if (request?.state === "denied") {
      const overruled = effect === "allow" && request.signings < this.signings;
      if (own || (this.now < request.until && !overruled)) return "deny denied_by_owner";
    }
    if (own?.state === "used") return "deny approval_used";
    if (own?.state === "expired") return "deny request_expired";
    if (effect === "allow") return "allow mandate";
    if (request?.state !== "pending") this.requests[tool] = { state: "pending", until: this.now + DAY };
    attempt.request = this.requests[tool];
    return undefined;
  }

  approve(tool) {
    if (this.requests[tool]?.state !== "pending") return false;
    Object.assign(this.requests[tool], { state: "approved", until: this.now + HOUR });
    return true;
  }

  deny(tool) {
    if (!this.isOpen(this.requests[tool])) return false;
    Object.assign(this.requests[tool], { state: "denied", until: this.now + 10 * MINUTE, signings: this.signings });
    return true;
  }

  sign(tool, effect) {
    this.effects[tool] = effect;
    this.signings++;
    const request = this.requests[tool];
    const isSettled = effect === "deny" ? this.isOpen(request) : effect === "allow" && request?.state === "pending";
    if (isSettled) request.state = "settled by the mandate";
  }

  advance(milliseconds) {
    this.now += milliseconds;
    for (const request of Object.values(this.requests)) {
      if (this.isOpen(request) && request.until <= this.now) request.state = "expired";
    }
  }

  isOpen(request) {
    return request?.state === "pending" || request?.state === "approved";
  }
}
