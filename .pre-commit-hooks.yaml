- id: podfit-lint
  name: podfit lint
  description: Find scheduling rules that Kubernetes accepts and that silently do the wrong thing.
  entry: podfit lint
  language: python
  types: [yaml]
  # A Helm template is not YAML until it is rendered.
  exclude: (^|/)templates/
  # One run for all the files, as each is the context of the others.
  require_serial: true
