/** Tests that hold each implementation, and each release, to what the others do. */
package waypost.system.contract;
