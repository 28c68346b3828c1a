"""Counts the cores that this process may use."""

import math
import os
from contextlib import suppress
from pathlib import Path

OWN_GROUPS = "/proc/self/cgroup"
GROUPS_FOLDER = "/sys/fs/cgroup"
QUOTA_FILES = (("cpu.max",), ("cpu.cfs_quota_us", "cpu.cfs_period_us"))  # in cgroups 2 and 1


def core_count() -> int:
    """Return the number of cores, or fewer if a container's CPU quota would throttle them."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return min([cores, *_quotas()])


def _quotas() -> list[int]:
    """Return the quotas, in whole cores, of this process's control groups and of their parents."""
    quotas = []
    for folder in _group_folders():
        for names in QUOTA_FILES:
            with suppress(OSError, ValueError):  # No quota is written as "max" or as -1.
                quota, period = b" ".join((folder / name).read_bytes() for name in names).split()
                quotas.append(math.ceil(int(quota) / int(period)))
    return [quota for quota in quotas if quota > 0]


def _group_folders() -> list[Path]:
    folders = []
    with suppress(OSError):
        for line in os.fsdecode(Path(OWN_GROUPS).read_bytes()).splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                root, group = Path(GROUPS_FOLDER, controllers), Path(path.lstrip("/"))
                folders += [root / folder for folder in (group, *group.parents)]
    return folders
