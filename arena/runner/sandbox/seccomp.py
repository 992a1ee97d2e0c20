"""The system calls that a sandboxed bot may not make, as a classic BPF program.

They would let it hold memory that no process is charged for, run off its clock or off its cores,
or reach parts of the kernel that no game needs.
"""

import errno
import platform
import struct

# Each call's number on x86-64, and on 64-bit Arm.
_DENIED = {
    "mount": (165, 40),
    "fsopen": (430, 430),
    "unshare": (272, 97),
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "msgget": (68, 186),
    "semget": (64, 190),
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    "io_uring_setup": (425, 425),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
    "clone3": (435, 435),  # its flags cannot be inspected; libc falls back on clone
    "timer_create": (222, 107),  # such a timer could send SIGCONT
    "mq_notify": (244, 184),  # likewise
    "ptrace": (101, 117),
}
# These report success and do nothing, so that programs which call them go on working.
_IGNORED = {
    "setsid": (112, 157),  # one signal to one process group must reach the whole sandbox
    "setpgid": (109, 154),
    "sched_setaffinity": (203, 122),
}
# The calls that send a signal, and which of their arguments it is.
_SIGNALLING = {
    "kill": ((62, 129), 1),
    "tkill": ((200, 130), 1),
    "tgkill": ((234, 131), 2),
    "rt_sigqueueinfo": ((129, 138), 1),
    "rt_tgsigqueueinfo": ((297, 240), 2),
    "pidfd_send_signal": ((424, 424), 1),
}
_CLONE = (56, 220)
_SOCKET = (41, 198)
_FCNTL = (72, 25)
_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

_LOAD, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
_NUMBER, _ARCHITECTURE, _FIRST_ARGUMENT = 0, 4, 16  # offsets in struct seccomp_data
_ALLOW, _IGNORE, _REFUSE = 0x7FFF0000, 0x00050000, 0x00050000 | errno.ENOSYS
_X32_CALLS = 0x40000000
_CLONE_NEWUSER = 0x10000000
_SIGCONT, _F_SETSIG = 18, 10
_AF_VSOCK = 40  # reaches a virtual machine's host from any network namespace

_Instruction = tuple[int, int, int, int]
"""An operation, how far to jump if its test holds and if it does not, and its operand."""


def compile_filter() -> bytes:
    """Return the program. On a processor whose numbers are not listed, it allows everything."""
    program: list[_Instruction] = []
    if platform.machine() in _ARCHITECTURES:
        column, architecture = _ARCHITECTURES[platform.machine()]
        program += [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, architecture), _end(_REFUSE)]
        program += [(_LOAD, 0, 0, _NUMBER), *_end_if(_IF_AT_LEAST, _X32_CALLS, _REFUSE)]
        for calls, verdict in ((_DENIED, _REFUSE), (_IGNORED, _IGNORE)):
            for numbers in calls.values():
                program += _end_if(_IF_EQUAL, numbers[column], verdict)
        for numbers, argument in _SIGNALLING.values():
            program += _refuse_by_argument(numbers[column], argument, _IF_EQUAL, _SIGCONT)
        program += _refuse_by_argument(_FCNTL[column], 1, _IF_EQUAL, _F_SETSIG)
        program += _refuse_by_argument(_CLONE[column], 0, _IF_ANY_BIT, _CLONE_NEWUSER)
        program += _refuse_by_argument(_SOCKET[column], 0, _IF_EQUAL, _AF_VSOCK)
    return b"".join(struct.pack("HBBI", *each) for each in [*program, _end(_ALLOW)])


def _end(verdict: int) -> _Instruction:
    return _RETURN, 0, 0, verdict


def _end_if(test: int, operand: int, verdict: int) -> list[_Instruction]:
    return [(test, 0, 1, operand), _end(verdict)]


def _refuse_by_argument(call: int, argument: int, test: int, operand: int) -> list[_Instruction]:
    load = (_LOAD, 0, 0, _FIRST_ARGUMENT + 8 * argument)
    body = [load, *_end_if(test, operand, _REFUSE), _end(_ALLOW)]
    return [(_IF_EQUAL, 0, len(body), call), *body]
