explain:
  .: {basis: str, blocked: list, 'blocked[]': object, cross_check: object|null, event: str|null,
    findings: list, 'findings[]': object, fits: list|sequence, 'fits[]': object, fixes: list,
    'fixes[]': object, hints: list, 'hints[]': object, kind: str, name: str, node: str|null,
    non_fixes: list, 'non_fixes[]': object, notes: list, 'notes[]': str, only_node: str|null,
    preemption: object|null, preferences: list, 'preferences[]': object, same_as: str|null,
    search_cut_short: bool, total_nodes: int, unchecked: list, 'unchecked[]': object, verdict: str,
    waiting: list, 'waiting[]': str}
  blocked[]: {code: str, details: dict|mapping, details.*: str, field_path: str, hidden: list,
    'hidden[]': str, message: str, nodes: list, 'nodes[]': str, plugin: str}
  cross_check: {agrees: bool, message: str, observed: str}
  findings[]: {file: str|null, help: str, line: int|null, message: str, rule: str, severity: str}
  fits[]: {node: str, score: int, scores: dict, scores.*: int}
  fixes[]: {changes: list, 'changes[]': dict, commands: list, 'commands[]': str, diff: list,
    'diff[]': str, gives_up: str, nodes: list, 'nodes[]': str, note: str, risk: str, summary: str,
    verdict: str}
  fixes[].changes[]: {create: absent|dict, patch: absent|list, target: absent|dict}
  fixes[].changes[].target: {kind: str, name: str, namespace: str|null}
  hints[]: {command: str, text: str}
  non_fixes[]: {summary: str, why: str}
  preemption: {node: str, victims: list, 'victims[]': str}
  preferences[]: {met: bool, text: str, weight: int|null}
  unchecked[]: {decisive: bool, how: str, what: str}
try_options:
  .: {baseline: str, best: str|null, goal: str, name: str, options: list, 'options[]': object}
  options[]: {name: str, nodes: list, 'nodes[]': str, outcome: str, risk: str, unchecked: list,
    'unchecked[]': object, why: str}
  options[].unchecked[]: {decisive: bool, how: str, what: str}
lint:
  .: {findings: list, 'findings[]': object, ignored: int, nodes: int, rules: list, 'rules[]': str,
    unchecked: list, 'unchecked[]': object, workloads: list, 'workloads[]': str}
  findings[]: {file: str|null, help: str, line: int|null, message: str, rule: str, severity: str}
  unchecked[]: {decisive: bool, how: str, what: str}
event:
  .: {may_hide: list, 'may_hide[]': str, next_steps: list, 'next_steps[]': object, notes: list,
    'notes[]': str, pods: list, 'pods[]': str, preemption: object|null, proves: list, 'proves[]': str,
    reasons: list, 'reasons[]': object, repeats: int, source: str, summary: str, total_nodes: int|null,
    truncated: bool}
  next_steps[]: {command: str, why: str}
  preemption: {reasons: list, 'reasons[]': object, summary: str}
  preemption.reasons[]: {count: int|null, group: str|null, meaning: str, plugin: str|null,
    text: str}
  reasons[]: {count: int|null, group: str|null, meaning: str, plugin: str|null, text: str}
plan:
  .: {displaced: list, 'displaced[]': object, falls_short: bool, notes: list, 'notes[]': str,
    outages: list, 'outages[]': object, unchecked: list, 'unchecked[]': object, workloads: list,
    'workloads[]': object}
  displaced[]: {node: str|null, owner: str, pod: str, why: str}
  outages[]: {blocked: list, 'blocked[]': object, displaced: list, 'displaced[]': object,
    moved: list, 'moved[]': object, name: str, nodes: list, 'nodes[]': str, notes: list, 'notes[]': str,
    stuck: list, 'stuck[]': object, survives: bool, unjudged: list, 'unjudged[]': str, unmanaged: list,
    'unmanaged[]': str}
  outages[].blocked[]: {budget: str, pods: list, 'pods[]': str, why: str}
  outages[].displaced[]: {node: str|null, owner: str, pod: str, why: str}
  outages[].moved[]: {node: str|null, owner: str, pod: str, why: str}
  outages[].stuck[]: {node: str|null, owner: str, pod: str, why: str}
  unchecked[]: {decisive: bool, how: str, what: str}
  workloads[]: {falls_short: bool, findings: list, 'findings[]': object, fixes: list, 'fixes[]': object,
    headroom: object|null, name: str, nodes: dict, nodes.*: int, nodes_needed: object|null,
    placed: int, rollout: str|null, search_cut_short: bool, steps: list, 'steps[]': str, strategy: str,
    stuck: object|null, update: bool, wanted: int, zones: dict, zones.*: int}
  workloads[].findings[]: {file: str|null, help: str, line: int|null, message: str, rule: str,
    severity: str}
  workloads[].fixes[]: {changes: list, 'changes[]': dict, commands: list, 'commands[]': str,
    diff: list, 'diff[]': str, gives_up: str, nodes: list, 'nodes[]': str, note: str, risk: str,
    summary: str, verdict: str}
  workloads[].fixes[].changes[]: {create: absent|dict, patch: absent|list, target: absent|dict}
  workloads[].fixes[].changes[].target: {kind: str, name: str, namespace: str|null}
  workloads[].headroom: {more: int, stopped_by: str|null}
  workloads[].nodes_needed: {like: dict, like.*: int, text: str}
  workloads[].stuck: {basis: str, blocked: list, 'blocked[]': object, cross_check: 'null',
    event: str|null, findings: list, fits: list, fixes: list, hints: list, kind: str, name: str,
    node: 'null', non_fixes: list, notes: list, 'notes[]': str, only_node: 'null', preemption: 'null',
    preferences: list, same_as: str|null, search_cut_short: bool, total_nodes: int, unchecked: list,
    verdict: str, waiting: list}
  workloads[].stuck.blocked[]: {code: str, details: mapping, details.*: str, field_path: str,
    hidden: list, 'hidden[]': str, message: str, nodes: list, 'nodes[]': str, plugin: str}
drift:
  .: {checked: int, pods: list, 'pods[]': object, unchecked: list, 'unchecked[]': object}
  pods[]: {blocked: list, 'blocked[]': object, breaks: list, 'breaks[]': str, name: str, node: str,
    stranded: str|null, workload: str}
  pods[].blocked[]: {code: str, details: mapping, details.*: str, field_path: str, hidden: list,
    message: str, nodes: list, 'nodes[]': str, plugin: str}
  unchecked[]: {decisive: bool, how: str, what: str}
