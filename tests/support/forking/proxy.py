"""`proxy.py FOLDER PROGRAM ARGUMENT...` has the template fork a program, and exits as that does.

If the proxy is killed, so is the program. It imports only what is built in, to start quickly.
"""

import _signal
import _socket
import marshal
import os
import sys

folder, *command = sys.argv[1:]
template = _socket.socket(_socket.AF_UNIX)
template.connect(f"{folder}/socket")
streams = b"".join(number.to_bytes(4, sys.byteorder) for number in range(3))
template.sendmsg([b"."], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, streams)])
template.sendall(marshal.dumps((os.getpid(), command, dict(os.environ))))

_signal.signal(_signal.SIGINT, _signal.SIG_DFL)
if (status := int(template.recv(16))) < 0:
    _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)
    os.kill(os.getpid(), -status)
os._exit(status)
