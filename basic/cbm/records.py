"""The classes that a snapshot of either BASIC can hold. Their names are part of its format."""


def classes(module: str, names: str) -> dict[str, str]:
    return {name: f"basic.cbm.{module}:{name}" for name in names.split()}


SHARED_RECORDS = {
    **classes("statements.hardware", "MemoryWait"),
    **classes("statements.machine_code", "MachineCode UserFunction"),
    **classes("statements.programs", "Load NoTape Request"),
    **classes("statements.sequential", "TypedRecord"),
}
