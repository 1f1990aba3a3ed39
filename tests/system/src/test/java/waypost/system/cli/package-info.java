/** Tests that run the {@code waypost} command. */
package waypost.system.cli;
