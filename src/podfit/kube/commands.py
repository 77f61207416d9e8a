"""Shell commands as data, rendered with the connection flags of the cluster that was read."""

import shlex
from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace


class Connection(Struct, frozen=True):
    """The kubeconfig context and the identity with which a live cluster was read."""

    context: str = ""
    """Empty only inside a pod that has no kubeconfig."""
    kubeconfig: str = ""
    """Empty unless the user passed a path."""
    as_user: str = ""
    as_uid: str = ""
    as_groups: tuple[str, ...] = ()

    def build_flags(self, program: str = "kubectl") -> list[str]:
        """Return the flags that make `program`, kubectl or podfit, use this connection."""
        flags = [
            ("--kubeconfig", self.kubeconfig),
            ("--context", self.context),
            # In `podfit plan`, --as is an instance type.
            ("--as" if program == "kubectl" else "--as-user", self.as_user),
            ("--as-uid", self.as_uid),
            *(("--as-group", group) for group in self.as_groups),
        ]
        return [f"{flag}={value}" for flag, value in flags if value]


STEP_SEPARATOR = " &&\n"
"""Ends each line of a script, so that pasting all of it stops at the first failure."""
# Manifests hold env values, so the directory is private. Each paste gets a new one.
_CREATE_BACKUP_DIRECTORY = (
    'umask 077 && backup=$(mktemp -d podfit-backup-XXXXXX) && echo "Saving to $backup"'
)


class BackupFile(Struct, frozen=True):
    """A file in the directory that `build_backup_script` creates."""

    name: str


def _quote_word(word: str | BackupFile) -> str:
    return f"$backup/{word.name}" if isinstance(word, BackupFile) else shlex.quote(word)


class Command(Struct, frozen=True):
    """A program and its arguments, optionally chained to further commands."""

    program: str
    arguments: tuple[str | BackupFile, ...] = ()
    chain: "tuple[tuple[Literal['|', '&&'], Command], ...]" = ()
    output_file: BackupFile | None = None
    """Receives the standard output of the last command in `chain`."""
    accepted_errors: tuple[str, ...] = ()
    """A failure of `program` counts as success if its standard error contains one of these."""

    def add_arguments(self, *arguments: str | BackupFile) -> "Command":
        return replace(self, arguments=(*self.arguments, *arguments))

    def write_to(self, output_file: BackupFile) -> "Command":
        return replace(self, output_file=output_file)

    def accept_errors(self, messages: Iterable[str]) -> "Command":
        return replace(self, accepted_errors=tuple(messages))

    def pipe_to(self, other: "Command") -> "Command":
        return replace(self, chain=(*self.chain, ("|", other)))

    def run_before(self, other: "Command") -> "Command":
        """Return a command that runs `other` only if this one succeeds."""
        return replace(self, chain=(*self.chain, ("&&", other)))

    def render(self, connection: Connection | None) -> str:
        """Return one quoted shell line. Without `connection`, it uses the current context."""
        words: list[str | BackupFile] = [self.program, *self.arguments]
        if connection and self.program == "kubectl":
            words[1:1] = connection.build_flags()
        elif connection and self._reads_live_cluster:
            words[2:2] = connection.build_flags(self.program)
        chained = (f"{operator} {command.render(connection)}" for operator, command in self.chain)
        redirection = [">", _quote_word(self.output_file)] if self.output_file else []
        line = self._handle_errors(" ".join(map(_quote_word, words)))
        return " ".join([line, *chained, *redirection])

    def _handle_errors(self, line: str) -> str:
        if not self.accepted_errors:
            return line
        log = _quote_word(BackupFile("errors.log"))
        patterns = " ".join(f"-e {shlex.quote(message)}" for message in self.accepted_errors)
        return f"( {line} 2> {log} || grep -qF {patterns} {log} || (cat {log} >&2 && false) )"

    @property
    def _reads_live_cluster(self) -> bool:
        return self.program == "podfit" and not {"--from", "lint"} & set(self.arguments)


class _BackupScript(Command, frozen=True):
    steps: tuple[Command, ...] = ()

    def render(self, connection: Connection | None) -> str:
        lines = (step.render(connection) for step in self.steps)
        return f"({STEP_SEPARATOR.join([_CREATE_BACKUP_DIRECTORY, *lines])})"


def build_backup_script(steps: Iterable[Command]) -> Command:
    """Return a subshell that creates a backup directory, and runs `steps` until one fails."""
    return _BackupScript("sh", steps=tuple(steps))


def render_commands(commands: Iterable[Command], connection: Connection | None) -> list[str]:
    """Return the shell text of each distinct command, in order."""
    return merge_commands(command.render(connection) for command in commands)


def merge_commands(rendered_commands: Iterable[str]) -> list[str]:
    """Drop duplicates. If one is a script, join them all, so that none runs after it has failed."""
    distinct = list(dict.fromkeys(rendered_commands))
    has_script = any(STEP_SEPARATOR in command for command in distinct)
    return [STEP_SEPARATOR.join(distinct)] if has_script else distinct


def parse_command(template: str, *names: object, **fields: object) -> Command:
    """Split `template` into words, then format each, so that no value can add a word."""
    program, *arguments = (word.format(*names, **fields) for word in template.split())
    return Command(program, tuple(arguments))


def build_kubectl(
    verb: str, *operands: str, namespace: str = "", flags: Iterable[str] = ()
) -> Command:
    """Return a kubectl command in which no operand, and no namespace, can be taken for a flag."""
    scope = ["-n", namespace] if namespace else []
    if namespace.startswith("-"):
        scope = [f"--namespace={namespace}"]
    if any(operand.startswith("-") for operand in operands):
        return Command("kubectl", (*verb.split(), *flags, *scope, "--", *operands))
    return Command("kubectl", (*verb.split(), *flags, *operands, *scope))


def build_create_command(manifest: object) -> Command:
    text = msgspec.json.encode(manifest).decode()
    return Command("printf", ("%s", text)).pipe_to(build_kubectl("create -f -"))
