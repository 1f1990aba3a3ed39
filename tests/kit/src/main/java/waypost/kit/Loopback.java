package waypost.kit;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Ports and HTTP servers on 127.0.0.1, the only address that tests use. */
public final class Loopback {
    private static final InetAddress ADDRESS = InetAddress.ofLiteral("127.0.0.1");

    static {
        // Otherwise each reply's body waits for the delayed acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private Loopback() {}

    /** A port that is free at this moment, for a child process to listen on. */
    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, ADDRESS)) {
            return socket.getLocalPort();
        }
    }

    /** A server that is bound to a free port, and that the caller starts and stops. */
    public static HttpServer httpServer() throws IOException {
        return HttpServer.create(new InetSocketAddress(ADDRESS, 0), 0);
    }

    /** The server's address, with no slash at its end. */
    public static String url(HttpServer server) {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }
}
