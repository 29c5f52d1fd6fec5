"""The client's side of sending by content: tasks become orders, and sources become bundles."""

import hashlib
import os
import pickle
import uuid
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from stress.cluster import pickling
from stress.cluster.messages import File, Order, ProgramName
from stress.cluster.portable import pack_job, sources_of
from stress.cluster.versions import own_versions
from stress.job import Job
from stress.run import Program, read_sources


class Packer:
    """A file is read once, so that saving it during a search changes nothing on the workers."""

    def __init__(self, job: Job) -> None:
        self.session = uuid.uuid4().hex
        self._toolchain = job.toolchain
        self._bundles: dict[str, bytes] = {}
        self._bundle_of: dict[ProgramName, str] = {}
        self._programs: dict[ProgramName, Program] = {}
        files = [file for source in sources_of(job) for file in self._files_of(source)]
        files += filter(None, (job.assignment.statement, *(job.assignment.known_inputs or ())))
        self._job_bundle = self._wrap(files, pack_job(job, files))

    def order(self, function: object, item: object) -> Order:
        needs = {self._job_bundle: None}

        def name_of(program: Program) -> ProgramName:
            source = Path(os.path.abspath(program.source))
            name = ProgramName.of(program, source)
            if name not in self._bundle_of:
                self._bundle_of[name] = self._wrap([*program.files, *program.adaptation.reads])
                self._programs[name] = program
            needs[self._bundle_of[name]] = None
            return name

        task = pickling.dumps((function, item), name_of)
        return Order(self.session, own_versions(), tuple(needs), task)

    def with_bundles(self, order: Order) -> Order:
        return replace(order, bundles={name: self._bundles[name] for name in order.needs})

    def result(self, reply: bytes) -> Any:
        succeeded, result = pickling.loads(reply, self._program_of)
        if not succeeded:
            raise result
        return result

    def _program_of(self, name: ProgramName) -> Program:
        if name not in self._programs:
            self._programs[name] = name.build(name.source, self._toolchain)
        return self._programs[name]

    def _files_of(self, source: Path) -> tuple[Path, ...]:
        language = self._toolchain.language_of(source)
        return read_sources(source, language, confined=language.sandbox is not False).files

    def _wrap(self, paths: Iterable[Path], job: bytes | None = None) -> str:
        files = [File(p, p.read_bytes(), os.access(p, os.X_OK)) for p in dict.fromkeys(paths)]
        bundle = pickle.dumps((files, job))
        name = hashlib.sha256(bundle).hexdigest()[:24]
        self._bundles[name] = bundle
        return name
