/** Tests that operate the console in a browser. */
package waypost.system.console;
