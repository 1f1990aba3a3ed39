/** Tests that call a running system over HTTP. They run on both homes, unless they are tagged {@code embedded}. */
package waypost.system.api;
